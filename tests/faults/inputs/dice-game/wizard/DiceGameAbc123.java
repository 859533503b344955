// Sample program written for Gradewright's tests.
import java.io.*;
import java.util.*;

// the dice game, written like a text adventure
public class DiceGameAbc123 {
    static Scanner quill = new Scanner(System.in);
    static Random fate = new Random();
    static ArrayList<Mage> tome = new ArrayList<>();
    static Mage you;
    static int offering;

    // one line of users.txt
    static class Mage {
        String email, first, last;
        int gold;
    }

    public static void main(String[] args) throws IOException {
        openTome();
        gate();
    }

    // Given the story text, gives back the String typed under it
    static String speak(String story) {
        System.out.println(story);
        System.out.print("  * ");
        return quill.nextLine().trim();
    }

    // Given a question, gives back a boolean
    static boolean oath(String question) {
        while (true) {
            String s = speak(question + "\nAnswer 'verily' or 'never'.");
            if (s.equalsIgnoreCase("verily")) return true;
            if (s.equalsIgnoreCase("never")) return false;
        }
    }

    // Main menu, gives back nothing
    static void gate() throws IOException {
        boolean here = true;
        while (here) {
            System.out.println("\n-=* Welcome to the Dice Game: the Tower Gate (Main Menu) *=-");
            System.out.println("Newcomers whisper INSCRIBE to be written in the Great Tome.");
            System.out.println("Those already written there whisper AWAKEN.");
            System.out.println("The curious whisper LORE, and the weary whisper VANISH to end it all.");
            switch (speak("The gargoyle leans closer...").toLowerCase()) {
                case "inscribe" -> inscribe();
                case "awaken" -> awaken();
                case "lore" -> speak("The stones were carved from a dragon's tooth.\nPress Enter to close the scroll.");
                case "vanish" -> here = !oath("Dost thou truly wish to leave this realm?");
                default -> System.out.println("The spell fizzles. No such word is known.");
            }
        }
        System.out.println("Poof! The program is over. Fare thee well.");
    }

    // Given the story text, gives back a String name
    static String trueName(String story) {
        while (true) {
            String s = speak(story);
            boolean ok = !s.isEmpty();
            for (char c : s.toLowerCase().toCharArray()) if (c < 'a' || c > 'z') ok = false;
            if (ok) return s;
            System.out.println("The ink smudges! A name may hold only letters.");
        }
    }

    // Register, gives back nothing
    static void inscribe() throws IOException {
        Mage m = new Mage();
        m.email = speak("Thy owl needs an email to fly to.\nWhere shall it find thee?");
        while (!m.email.matches("[^@,\\s]+@[^@,\\s]+\\.[^@,\\s]+")) {
            m.email = speak("The owl is baffled, for that is no true email.\nWhere shall it find thee?");
        }
        if (seek(m.email) != null) {
            System.out.println("Alas, another mage has already claimed that email.");
            return;
        }
        m.last = trueName("Every mage bears the last name of a noble house.\nWhich is thine?");
        m.first = trueName("House " + m.last + " is old indeed.\nAnd what do thy friends call thee?");
        speak("Choose any animal as thy familiar.\n(It is only for fun.)");
        if (!oath("Shall the wax be sealed?")) {
            System.out.println("The page burns away.");
            return;
        }
        m.gold = 500;
        tome.add(m);
        you = m;
        closeTome();
        System.out.println("It is written. 500 gold appears in thy pouch.");
        sanctum();
    }

    // Log in, gives back nothing
    static void awaken() throws IOException {
        you = seek(speak("The Tome knows each mage by email.\nWhich is thine?"));
        if (you == null) System.out.println("Thou art not in the Tome. Thou must register (INSCRIBE) first.");
        else if (you.gold <= 0) System.out.println("Thy pouch holds 0 gold. Thou canst play no more.");
        else {
            System.out.println("Arise, " + you.first + " of House " + you.last + ".");
            sanctum();
        }
    }

    // Game menu, gives back nothing
    static void sanctum() throws IOException {
        offering = 0;
        while (true) {
            System.out.println("\n-=* the Dice Game: the Inner Sanctum (Game Menu) *=-");
            System.out.println("To see how much gold is thine, whisper SCRY.");
            System.out.println("To risk gold upon the altar, whisper OFFER.");
            System.out.println("To send the two stones tumbling, whisper CONJURE.");
            System.out.println("To go back down to the Tower Gate, whisper DESCEND.");
            switch (speak("The candles flicker...").toLowerCase()) {
                case "scry" -> System.out.println("The crystal ball shows " + you.gold + " gold.");
                case "offer" -> offer();
                case "conjure" -> conjure();
                case "descend" -> {
                    closeTome();
                    System.out.println("The Tome shall remember thy fortune.");
                    return;
                }
                default -> System.out.println("The spell fizzles. No such word is known.");
            }
        }
    }

    // Place the bet, gives back nothing
    static void offer() {
        if (you.gold == 0) System.out.println("Thy pouch is empty. Thou hast nothing to offer.");
        while (you.gold > 0) {
            try {
                int n = Integer.parseInt(speak("The altar hungers.\nHow many coins dost thou lay down?"));
                if (n > you.gold) System.out.println("Thou canst not offer more than thy pouch holds.");
                else if (n <= 0) System.out.println("An insult! It must be more than zero.");
                else {
                    offering = n;
                    System.out.println(n + " gold glows upon the altar.");
                    return;
                }
            } catch (NumberFormatException e) {
                System.out.println("Gibberish! The altar takes only whole numbers.");
            }
        }
    }

    // Gives back an int[] of both dice and their sum
    static int[] stones() {
        int sun = fate.nextInt(6) + 1, moon = fate.nextInt(6) + 1;
        System.out.println("The sun stone shows " + sun + ", the moon stone shows " + moon + ". Together: " + (sun + moon) + ".");
        return new int[] {sun, moon, sun + moon};
    }

    // One round, gives back nothing
    static void conjure() throws IOException {
        if (offering == 0) {
            System.out.println("The stones will not stir without a bet. OFFER first.");
            return;
        }
        int omen = stones()[2];
        if (omen == 7 || omen == 11) {
            you.gold += offering;
            System.out.println("A blessed come-out! Thou hast won " + offering + " gold.");
        } else if (omen <= 3 || omen == 12) {
            you.gold -= offering;
            System.out.println("A curse! Thou hast crapped out and lost " + offering + " gold.");
        } else {
            System.out.println("The prophecy names " + omen + " as thy point.");
            while (true) {
                speak("The stones hover, waiting.\nUtter any magic word to roll them anew.");
                int sum = stones()[2];
                if (sum == 7) break;
                if (sum == omen) {
                    you.gold += offering;
                    closeTome();
                    System.out.println("The point, as foretold! Thou hast won " + offering + " gold.");
                }
            }
            you.gold -= offering;
            System.out.println("The dread 7 out! Thou hast lost " + offering + " gold.");
        }
        offering = 0;
        closeTome();
    }

    // Given an email, gives back the Mage or null
    static Mage seek(String email) {
        for (Mage m : tome) if (m.email.equalsIgnoreCase(email)) return m;
        return null;
    }

    // Loads the file, gives back nothing
    static void openTome() {
        try (Scanner s = new Scanner(new File("users.txt"))) {
            while (s.hasNextLine()) {
                String[] p = s.nextLine().split(",");
                if (p.length < 4) continue;
                Mage m = new Mage();
                m.email = p[0].trim();
                m.first = p[1].trim();
                m.last = p[2].trim();
                m.gold = Integer.parseInt(p[3].trim());
                tome.add(m);
            }
        } catch (FileNotFoundException e) {
            // nobody has registered yet
        }
    }

    // Saves the file, gives back nothing
    static void closeTome() throws IOException {
        PrintStream p = new PrintStream("users.txt");
        for (Mage m : tome) p.printf("%s,%s,%s,%d%n", m.email, m.first, m.last, m.gold);
        p.close();
    }
}
