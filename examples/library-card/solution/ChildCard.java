/** A card with a lower limit. */
public class ChildCard extends LibraryCard {
    public ChildCard(int number) {
        super(number);
    }

    @Override
    public int getLimit() {
        return 2;
    }

    @Override
    public String toString() {
        return super.toString() + " (child)";
    }
}
