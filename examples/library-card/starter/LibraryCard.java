import java.util.List;

// Add the fields first, then fill in the constructor and the methods.
public class LibraryCard {
    public LibraryCard(int number) {
    }

    public int getNumber() {
        return 0;
    }

    public int getLimit() {
        return 0;
    }

    public void borrow(String title) {
    }

    public boolean returnBook(String title) {
        return false;
    }

    public List<String> getLoans() {
        return null;
    }

    @Override
    public String toString() {
        return "";
    }
}
