import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

class LibraryCardTest {
    private static LibraryCard cardWith(String... titles) {
        LibraryCard card = new LibraryCard(42);
        for (String title : titles) {
            card.borrow(title);
        }
        return card;
    }

    @Test
    void newCardHasNoLoans() {
        LibraryCard card = new LibraryCard(305);
        assertEquals(305, card.getNumber());
        assertEquals(List.of(), card.getLoans());
    }

    @Test
    void loansStayOldestFirst() {
        LibraryCard card = cardWith("Owls", "Volcanoes", "Bridges");
        assertTrue(card.returnBook("Owls"), "returnBook of a title that is on loan");
        assertEquals(List.of("Volcanoes", "Bridges"), card.getLoans());
    }

    @Test
    void returningAnAbsentTitleChangesNothing() {
        LibraryCard card = cardWith("Owls");
        assertFalse(card.returnBook("Bridges"), "returnBook of a title that is not on loan");
        assertEquals(List.of("Owls"), card.getLoans());
    }

    @Test
    void titlesMatchByTheirCharacters() {
        // Equal literals are one object, which would let == pass.
        assertTrue(cardWith("Owls").returnBook(new String("Owls")), "returnBook of an equal String");
    }

    @Test
    void fullCardRefusesALoan() {
        LibraryCard card = cardWith("Owls", "Volcanoes", "Bridges");
        assertThrows(IllegalStateException.class, () -> card.borrow("Comets"));
        assertEquals(List.of("Owls", "Volcanoes", "Bridges"), card.getLoans());
    }

    @Test
    void getLoansReturnsACopy() {
        LibraryCard card = cardWith("Owls");
        card.getLoans().clear();
        assertEquals(List.of("Owls"), card.getLoans());
    }

    @Test
    void cardsDoNotShareLoans() {
        LibraryCard first = cardWith("Owls");
        LibraryCard second = cardWith("Comets");
        assertEquals(List.of("Owls"), first.getLoans());
        assertEquals(List.of("Comets"), second.getLoans());
    }

    @Test
    void childCardStopsAtTwo() {
        LibraryCard card = new ChildCard(9);
        card.borrow("Owls");
        card.borrow("Comets");
        assertThrows(IllegalStateException.class, () -> card.borrow("Bridges"));
    }
}
