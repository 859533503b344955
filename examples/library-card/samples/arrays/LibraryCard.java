// Written for Gradewright's tests: a correct program, with the loans in an array and the limit in a field.
import java.util.LinkedList;
import java.util.List;

public class LibraryCard {
    private int id;
    private int limit;
    private String[] titles = new String[10];
    private int count;

    public LibraryCard(int number) {
        this(number, 3);
    }

    protected LibraryCard(int number, int most) {
        id = number;
        limit = most;
    }

    public int getNumber() {
        return id;
    }

    public int getLimit() {
        return limit;
    }

    public void borrow(String title) {
        if (count == limit) {
            throw new IllegalStateException("Return a book first");
        }
        titles[count] = title;
        count++;
    }

    public boolean returnBook(String title) {
        for (int i = 0; i < count; i++) {
            if (titles[i].equals(title)) {
                for (int j = i + 1; j < count; j++) {
                    titles[j - 1] = titles[j];
                }
                count--;
                return true;
            }
        }
        return false;
    }

    public List<String> getLoans() {
        List<String> copy = new LinkedList<>();
        for (int i = 0; i < count; i++) {
            copy.add(titles[i]);
        }
        return copy;
    }

    public String toString() {
        return String.format("Card %d: %d of %d", id, count, limit);
    }
}
