// Sample program written for Gradewright's tests.
// The game is a phone hotline, you press keypad keys.
import java.io.*;
import java.util.*;

public class DiceGameAbc123 {
    static final String[] WORDS = {"zero", "one", "two", "three", "four", "five", "six"};
    static Scanner phone = new Scanner(System.in);
    static Random luck = new Random();
    static List<String[]> callers = new ArrayList<>();
    static String[] caller;
    static int funds, bet;

    public static void main(String[] args) throws IOException {
        load();
        answerCall();
    }

    // param: what the operator says. return: String the caller enters
    static String beep(String speech) {
        System.out.println(speech);
        System.out.print("*beep* ");
        return phone.nextLine().trim();
    }

    // reads the file. no params, no return
    static void load() throws IOException {
        if (!new File("users.txt").isFile()) return;
        BufferedReader r = new BufferedReader(new FileReader("users.txt"));
        for (String s = r.readLine(); s != null; s = r.readLine())
            if (s.split(",").length == 4) callers.add(s.split(","));
        r.close();
    }

    // writes the file. no params, no return
    static void save() throws IOException {
        caller[3] = String.valueOf(funds);
        BufferedWriter w = new BufferedWriter(new FileWriter("users.txt"));
        for (String[] c : callers) w.write(c[0] + "," + c[1] + "," + c[2] + "," + c[3] + "\n");
        w.close();
    }

    // param: email. return: String[] account or null
    static String[] find(String email) {
        for (String[] c : callers) if (c[0].equalsIgnoreCase(email)) return c;
        return null;
    }

    // hold music. no params, no return
    static void hold() {
        System.out.print("Please hold");
        for (int i = 0; i < 3; i++) {
            try {
                Thread.sleep(250);
            } catch (InterruptedException e) {
                return;
            }
            System.out.print(" ~la~");
        }
        System.out.println();
    }

    // main menu. no params, no return
    static void answerCall() throws IOException {
        String key = "";
        while (!key.equals("#")) {
            key = beep("\nWelcome to the Dice Game hotline, Main Menu. Our options have changed.\n"
                + "To open a new account, press 4. If you are an existing customer, press 7.\n"
                + "To speak to a human, press 0. To hang up, press #.");
            if (key.equals("4")) open();
            else if (key.equals("7")) verify();
            else if (key.equals("0")) {
                hold();
                System.out.println("All of our humans are busy.");
            } else if (!key.equals("#")) System.out.println("Sorry, I didn't get that.");
        }
        System.out.println("This call and this program have ended. *click*");
    }

    // param: which name. return: String of letters
    static String spell(String which) {
        while (true) {
            String s = beep("After the tone, spell your " + which + " name.");
            if (s.matches("[a-zA-Z]+")) return s;
            System.out.println("Sorry, names may only have letters.");
        }
    }

    // register. no params, no return
    static void open() throws IOException {
        String email;
        while (true) {
            email = beep("After the tone, spell your email, or press * to go back.");
            if (email.equals("*")) return;
            if (!email.matches("[\\w.+-]+@[\\w.-]+\\.[a-zA-Z]+")) System.out.println("Sorry, that isn't a valid email.");
            else if (find(email) != null) System.out.println("Sorry, our records show that email is already in use.");
            else break;
        }
        caller = new String[] {email, spell("first"), spell("last"), "500"};
        callers.add(caller);
        funds = 500;
        save();
        System.out.println("Your account is open with 500 dollars.");
        gameLine();
    }

    // log in. no params, no return
    static void verify() throws IOException {
        caller = find(beep("After the tone, spell the email on your account."));
        if (caller == null) {
            System.out.println("Sorry, we have no record of you. Please register a new account first.");
            return;
        }
        funds = Integer.parseInt(caller[3].trim());
        if (funds <= 0) System.out.println("Sorry, your account has 0 dollars and you can no longer play.");
        else gameLine();
    }

    // game menu. no params, no return
    static void gameLine() throws IOException {
        hold();
        bet = 0;
        String key = "";
        while (!key.equals("*")) {
            key = beep("\nYou have reached the Dice Game, Game Menu.\n"
                + "To put money on the next game, press 2. To have the dice rolled, press 5.\n"
                + "To hear your balance, press 8. To return to the main menu, press *.");
            if (key.equals("2")) betLine();
            else if (key.equals("5")) rollLine();
            else if (key.equals("8")) System.out.println("Your balance is... " + funds + " dollars.");
            else if (!key.equals("*")) System.out.println("Sorry, I didn't get that.");
        }
        save();
        beep("Your account is saved. Before we transfer you, rate this call from 1 to 5, or Enter to skip.");
        System.out.println("Your feedback is important to us.");
    }

    // bet with presets. no params, no return
    static void betLine() {
        if (funds == 0) {
            System.out.println("Sorry, you have no money left.");
            return;
        }
        String key = beep("For 10 dollars, press 1. For 50 dollars, press 2. For any other amount, press 3.");
        String amount;
        if (key.equals("1")) amount = "10";
        else if (key.equals("2")) amount = "50";
        else if (key.equals("3")) amount = beep("Key in the number of dollars now.");
        else {
            System.out.println("Sorry, that isn't one of the options.");
            return;
        }
        int n = amount.matches("\\d{1,9}") ? Integer.parseInt(amount) : 0;
        if (n == 0) System.out.println("Sorry, the amount must be a positive whole number.");
        else if (n > funds) System.out.println("Sorry, that is more than your balance.");
        else {
            bet = n;
            System.out.println("You have bet " + bet + " dollars.");
        }
    }

    // no params. return: int[] dice and sum
    static int[] roll() {
        int a = luck.nextInt(6) + 1, b = luck.nextInt(6) + 1;
        System.out.println("Your dice are... " + WORDS[a] + "... and... " + WORDS[b] + ". That adds up to " + (a + b) + ".");
        return new int[] {a, b, a + b};
    }

    // one round. no params, no return
    static void rollLine() throws IOException {
        if (bet == 0) {
            System.out.println("Sorry, we have no bet on file. Please bet first.");
            return;
        }
        int first = roll()[2];
        switch (first) {
            case 7, 11 -> {
                funds += bet;
                System.out.println("Good news! You won " + bet + " dollars on the come-out roll.");
            }
            case 2, 3, 12 -> {
                funds -= bet;
                System.out.println("Unfortunately you crapped out and lost " + bet + " dollars.");
            }
            default -> {
                System.out.println("Please make a note of your point: " + first + ".");
                int sum = 0;
                while (sum != 7) {
                    if (!beep("Stay on the line. For your next roll, press 5.").equals("5")) continue;
                    sum = roll()[2];
                    if (sum == first) {
                        funds += bet;
                        System.out.println("Good news! That is your point. You won " + bet + " dollars.");
                    }
                }
                funds -= bet;
                System.out.println("Unfortunately that is a 7 out. You lost " + bet + " dollars.");
            }
        }
        bet = 0;
        save();
    }
}
