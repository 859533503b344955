// Override only the methods in which a child's card differs.
public class ChildCard extends LibraryCard {
    public ChildCard(int number) {
        super(number);
    }
}
