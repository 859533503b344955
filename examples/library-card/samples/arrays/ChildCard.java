// Written for Gradewright's tests: a correct subclass, which passes its limit up.
public class ChildCard extends LibraryCard {
    public ChildCard(int number) {
        super(number, 2);
    }

    public String toString() {
        return super.toString() + " (child)";
    }
}
