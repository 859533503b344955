// Sample program written for Gradewright's tests.
import java.io.*;
import java.util.*;

// The game is a diner.
public class DiceGameAbc123 {
    static Scanner sc = new Scanner(System.in);
    static String[][] regulars = new String[500][];
    static int total = 0;
    static int seat, wallet, order;

    public static void main(String[] args) throws Exception {
        openUp();
        frontDoor();
    }

    // param: what Flo says / return: String reply
    static String flo(String line) {
        System.out.print("Flo: \"" + line + "\"  ");
        return sc.nextLine().trim();
    }

    // params: title, items, codes / return: String code picked
    static String board(String title, String[] items, String[] codes) {
        System.out.println("\n  Welcome to the Dice Game Diner: " + title);
        System.out.println("+----------------------------------------------+------+");
        System.out.printf("| %-44s | %-4s |%n", "TODAY'S SPECIALS", "SAY");
        for (int i = 0; i < items.length; i++) System.out.printf("| %-44s | %-4s |%n", items[i], codes[i]);
        System.out.println("+----------------------------------------------+------+");
        return flo("What can I get ya, hon?").toUpperCase();
    }

    // main menu / no params, no return
    static void frontDoor() throws Exception {
        String[] items = {"Hit the road (close the program)", "The usual (I've eaten here before)", "Soup of the day", "First visit (get a loyalty card)"};
        String[] codes = {"A1", "B2", "C3", "D4"};
        while (true) {
            String pick = board("Main Menu", items, codes);
            if (pick.equals("A1")) break;
            else if (pick.equals("B2")) theUsual();
            else if (pick.equals("C3")) System.out.println("It's tomato. It's always tomato.");
            else if (pick.equals("D4")) newCard();
            else System.out.println("We don't serve that here, hon.");
        }
        flo("Before ya go, how many stars would ya give us?");
        System.out.println("Kitchen's closed, the program is over. Y'all come back!");
    }

    // register / no params, no return
    static void newCard() throws Exception {
        String first, last;
        while (true) {
            String[] parts = flo("What name goes on the card? First and last, with a space between.").split(" +");
            if (parts.length == 2 && parts[0].matches("[A-Za-z]+") && parts[1].matches("[A-Za-z]+")) {
                first = parts[0];
                last = parts[1];
                break;
            }
            System.out.println("That won't do, sugar. Two names, letters only.");
        }
        String email = flo("And where do we email the coupons?");
        while (!email.matches("[^,@ ]+@[^,@ ]+\\.[^,@ ]+")) email = flo("That ain't an email, hon. Try me again?");
        if (lookup(email) > -1) {
            System.out.println("Somebody's already got a card with that email.");
            return;
        }
        seat = total++;
        regulars[seat] = new String[] {email, first, last, "500"};
        wallet = 500;
        ringUp();
        System.out.println("There's $500 on your card, on the house.");
        table();
    }

    // log in / no params, no return
    static void theUsual() throws Exception {
        seat = lookup(flo("Remind me where we email your coupons?"));
        if (seat == -1) {
            System.out.println("Never seen ya before. Register for a card first, that's D4.");
            return;
        }
        wallet = Integer.parseInt(regulars[seat][3]);
        if (wallet <= 0) {
            System.out.println("Your card's at $0, hon. You can't play here anymore.");
            return;
        }
        System.out.println("Well if it isn't " + regulars[seat][1] + "!");
        table();
    }

    // game menu / no params, no return
    static void table() throws Exception {
        String[] items = {"Shake 'n' bake (toss the sugar cubes)", "Coffee refill", "What's left on my card?", "Put money on the counter", "Check please (back to the front door)"};
        String[] codes = {"#", "~", "?", "$", "<"};
        order = 0;
        String spot = flo("Booth or counter?");
        System.out.println(spot.equalsIgnoreCase("booth") ? "Slide on in." : "Grab a stool.");
        while (true) {
            String pick = board("Game Menu", items, codes);
            if (pick.equals("#")) shake();
            else if (pick.equals("~")) System.out.println("Careful, it's hot.");
            else if (pick.equals("?")) System.out.println("You've got $" + wallet + " on your card.");
            else if (pick.equals("$")) takeOrder();
            else if (pick.equals("<")) break;
            else System.out.println("We don't serve that here, hon.");
        }
        ringUp();
        System.out.println("Your card's all saved, hon.");
    }

    // place bet / no params, no return
    static void takeOrder() {
        if (wallet < 1) {
            System.out.println("Your card's empty, sugar.");
            return;
        }
        Scanner reply = new Scanner(flo("How many bucks' worth ya havin'?"));
        int n = reply.hasNextInt() ? reply.nextInt() : 0;
        if (n < 1 || reply.hasNext()) System.out.println("No can do. Whole dollars, and at least one.");
        else if (n > wallet) System.out.println("Eyes bigger than your wallet! You don't have that much.");
        else if (flo("That's a $" + n + " bet. Send it to the kitchen? (sure / nah)").equalsIgnoreCase("sure")) {
            order = n;
            System.out.println("Order in!");
        } else System.out.println("Scratched it off.");
    }

    // no params / return: int[] die, die, sum
    static int[] cubes() throws Exception {
        System.out.println("*sizzle*");
        Thread.sleep(150);
        int x = (int) (Math.random() * 6 + 1);
        int y = (int) (Math.random() * 6 + 1);
        System.out.println("Order up! A " + x + " with a side of " + y + ", comes to " + (x + y) + ".");
        return new int[] {x, y, x + y};
    }

    // a round / no params, no return
    static void shake() throws Exception {
        if (order == 0) {
            System.out.println("No free samples. Put a bet on the counter first.");
            return;
        }
        int special = cubes()[2];
        if (special == 7 || special == 11) {
            wallet += order;
            System.out.println("Hot off the come-out! You win $" + order + ".");
        } else if (special == 2 || special == 3 || special == 12) {
            wallet -= order;
            System.out.println("Burnt toast. You crap out and lose $" + order + ".");
        } else {
            System.out.println("Your point is " + special + ", hon.");
            int sum = 0;
            while (sum != 7) {
                if (!flo("Holler MORE for another helping.").equalsIgnoreCase("more")) {
                    System.out.println("Nobody leaves till the plate's clean.");
                    continue;
                }
                sum = cubes()[2];
                if (sum == special) {
                    wallet += order;
                    ringUp();
                    System.out.println("That's your point, with a cherry on top! You win $" + order + ".");
                }
            }
            wallet -= order;
            System.out.println("7 out, dropped the tray. You lose $" + order + ".");
        }
        order = 0;
        ringUp();
    }

    // param: email / return: int row or -1
    static int lookup(String email) {
        for (int i = 0; i < total; i++) if (regulars[i][0].equalsIgnoreCase(email)) return i;
        return -1;
    }

    // load file / no params, no return
    static void openUp() throws Exception {
        File file = new File("users.txt");
        if (file.exists()) {
            Scanner f = new Scanner(file);
            while (f.hasNextLine()) {
                String line = f.nextLine().replace(" ", "");
                if (line.length() > 0) regulars[total++] = line.split(",");
            }
            f.close();
        }
    }

    // save file / no params, no return
    static void ringUp() throws Exception {
        regulars[seat][3] = Integer.toString(wallet);
        BufferedWriter w = new BufferedWriter(new FileWriter("users.txt"));
        for (int i = 0; i < total; i++) {
            w.write(String.join(",", regulars[i]));
            w.newLine();
        }
        w.close();
    }
}
