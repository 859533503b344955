import java.util.ArrayList;
import java.util.List;

/** A library card, and the titles that are on loan to it. */
public class LibraryCard {
    private final int number;
    private final List<String> loans = new ArrayList<>();

    public LibraryCard(int number) {
        this.number = number;
    }

    public int getNumber() {
        return number;
    }

    public int getLimit() {
        return 3;
    }

    public void borrow(String title) {
        // Asking getLimit() lets a subclass change the limit.
        if (loans.size() >= getLimit()) {
            throw new IllegalStateException("The card is full.");
        }
        loans.add(title);
    }

    public boolean returnBook(String title) {
        return loans.remove(title);
    }

    public List<String> getLoans() {
        // A copy, so that a caller cannot get around the limit.
        return new ArrayList<>(loans);
    }

    @Override
    public String toString() {
        return "Card " + number + ": " + loans.size() + " of " + getLimit();
    }
}
