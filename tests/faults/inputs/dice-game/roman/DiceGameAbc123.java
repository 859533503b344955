// Sample program written for Gradewright's tests.
import java.io.*;
import java.util.*;

// Roman theme, so the menus use Roman numerals.
public class DiceGameAbc123 {
    static Scanner scribe = new Scanner(System.in);
    static Random fortuna = new Random();
    static LinkedHashMap<String, String[]> census = new LinkedHashMap<>();
    static String[] citizen;
    static int purse, tribute;

    public static void main(String[] args) throws IOException {
        readCensus();
        forum();
    }

    // Input: prompt. Output: String typed
    static String decree(String prompt) {
        System.out.print(prompt + " :: ");
        return scribe.nextLine().trim();
    }

    // Input: question. Output: boolean, true for thumbs up
    static boolean thumbs(String question) {
        String t;
        do {
            System.out.println(question);
            t = decree("Thumbs UP or thumbs DOWN").toUpperCase();
        } while (!t.equals("UP") && !t.equals("DOWN"));
        return t.equals("UP");
    }

    // Main menu. No input or output
    static void forum() throws IOException {
        decree("Trumpets sound! Strike Enter to open the gates of Rome");
        while (true) {
            System.out.println("\nAVE! Welcome to the Dice Game: The Forum (Main Menu)");
            System.out.println("    I. Consult the oracle\n   II. Flee Rome for good\n  III. Become a citizen\n   IV. Return as a citizen");
            String n = decree("Your numeral").toUpperCase();
            if (n.equals("I")) System.out.println("The oracle says: beware the Ides of Finals Week.");
            else if (n.equals("II")) {
                if (thumbs("Shall the games end?")) break;
            } else if (n.equals("III")) enroll();
            else if (n.equals("IV")) comeBack();
            else System.out.println("Barbarian! Use a Roman numeral from the list.");
        }
        System.out.println("Rome has fallen and the program is over. Vale!");
    }

    // Register. All three answers are checked together. No input or output
    static void enroll() throws IOException {
        while (true) {
            String last = decree("Cognomen (as in Caesar)");
            String first = decree("Praenomen (as in Gaius)");
            String email = decree("Courier route (as in gaius@rome.org)");
            if (!first.matches("[A-Za-z]+") || !last.matches("[A-Za-z]+")) {
                System.out.println("The Senate objects! Names are carved in letters only.");
            } else if (!email.matches("[^\\s,@]+@[^\\s,@]+\\.[^\\s,@]+")) {
                System.out.println("The Senate objects! That is not a real email.");
            } else if (census.containsKey(email.toLowerCase())) {
                System.out.println("The Senate objects! That email belongs to another citizen.");
            } else {
                citizen = new String[] {email, first, last, "500"};
                census.put(email.toLowerCase(), citizen);
                purse = 500;
                carve();
                System.out.println("Hail " + first + "! The Emperor grants you 500 denarii.");
                arena();
                return;
            }
            if (!thumbs("Will you petition once more?")) return;
        }
    }

    // Log in. No input or output
    static void comeBack() throws IOException {
        citizen = census.get(decree("Courier route (as in gaius@rome.org)").toLowerCase());
        if (citizen == null) {
            System.out.println("The census does not list you. Register as a citizen first.");
            return;
        }
        purse = Integer.parseInt(citizen[3]);
        if (purse <= 0) {
            System.out.println("With 0 denarii you are exiled and can no longer play.");
            return;
        }
        System.out.println("The crowd chants: " + citizen[1] + "! " + citizen[1] + "!");
        arena();
    }

    // Game menu. No input or output
    static void arena() throws IOException {
        tribute = 0;
        while (true) {
            System.out.println("\nthe Dice Game: The Colosseum (Game Menu)");
            System.out.println("    I. Pledge denarii to Fortuna\n   II. Wave to the crowd\n  III. Retreat to the Forum\n   IV. Weigh your purse\n    V. Let the die be cast");
            switch (decree("Your numeral").toUpperCase()) {
                case "I": pledge(); break;
                case "II": System.out.println("They are entertained."); break;
                case "III":
                    if (thumbs("Do you lay down your sword?")) {
                        carve();
                        System.out.println("Your fortune is carved in marble.");
                        return;
                    }
                    break;
                case "IV": System.out.println("Your purse holds " + purse + " denarii."); break;
                case "V": fight(); break;
                default: System.out.println("Barbarian! Use a Roman numeral from the list.");
            }
        }
    }

    // Place the bet. No input or output
    static void pledge() {
        if (purse == 0) {
            System.out.println("Your purse is empty, plebeian.");
            return;
        }
        System.out.println("Fortuna holds out her hand.");
        String s = decree("How many denarii (ordinary digits this time)");
        if (!s.matches("[0-9]+") || s.matches("0+")) System.out.println("Fortuna frowns. Only positive whole numbers please her.");
        else if (Double.parseDouble(s) > purse) System.out.println("Fortuna frowns. That is more than your purse holds.");
        else {
            tribute = Integer.parseInt(s);
            System.out.println("You pledge " + tribute + " denarii.");
        }
    }

    // No input. Output: int[] with the dice and their sum
    static int[] alea() {
        int[] d = new int[3];
        for (int i = 0; i < 2; i++) {
            d[i] = fortuna.nextInt(6) + 1;
            d[2] += d[i];
        }
        System.out.println("Alea iacta est! (" + d[0] + ") and (" + d[1] + "), " + d[2] + " in all.");
        return d;
    }

    // One round. No input or output
    static void fight() throws IOException {
        if (tribute == 0) {
            System.out.println("The guards bar the way. You have pledged no bet.");
            return;
        }
        int point = alea()[2];
        switch (point) {
            case 7: case 11:
                purse += tribute;
                System.out.println("Veni, vidi, vici! The come-out wins you " + tribute + " denarii.");
                break;
            case 2: case 3: case 12:
                purse -= tribute;
                System.out.println("To the lions! You crap out and lose " + tribute + " denarii.");
                break;
            default:
                System.out.println("The Emperor sets the point at " + point + ".");
                int sum;
                do {
                    while (!thumbs("The mob demands another throw.")) System.out.println("The Emperor overrules you.");
                    sum = alea()[2];
                    if (sum == point) {
                        purse += tribute;
                        carve();
                        System.out.println("Triumph! You made the point and win " + tribute + " denarii.");
                    }
                } while (sum != 7);
                purse -= tribute;
                System.out.println("Et tu, seven? You 7 out and lose " + tribute + " denarii.");
        }
        tribute = 0;
        carve();
        decree("Strike Enter while the sand is raked");
    }

    // Loads users.txt. No input or output
    static void readCensus() throws IOException {
        File f = new File("users.txt");
        if (!f.isFile()) return;
        Scanner s = new Scanner(f);
        while (s.hasNextLine()) {
            String[] p = s.nextLine().trim().split("\\s*,\\s*");
            if (p.length == 4) census.put(p[0].toLowerCase(), p);
        }
        s.close();
    }

    // Saves users.txt. No input or output
    static void carve() throws IOException {
        citizen[3] = purse + "";
        PrintWriter w = new PrintWriter(new FileWriter("users.txt"));
        for (String[] p : census.values()) w.println(p[0] + "," + p[1] + "," + p[2] + "," + p[3]);
        w.close();
    }
}
