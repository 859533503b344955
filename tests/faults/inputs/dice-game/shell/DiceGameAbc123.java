// Sample program written for Gradewright's tests.
import java.io.*;
import java.util.*;

// diceOS: looks like a terminal.
public class DiceGameAbc123 {
    static Scanner stdin = new Scanner(System.in);
    static Random rng = new Random();
    static LinkedHashMap<String, String[]> db = new LinkedHashMap<>();
    static ArrayList<String> history = new ArrayList<>();
    static String[] me = null;
    static int funds, stake;
    static boolean on = true;

    public static void main(String[] args) throws IOException {
        boot();
        shell();
    }

    // reads users.txt; args none; returns void
    static void boot() throws IOException {
        System.out.println("diceOS v1.0 booting... ok");
        if (new File("users.txt").exists()) {
            try (Scanner f = new Scanner(new File("users.txt"))) {
                while (f.hasNextLine()) {
                    String[] r = f.nextLine().split(",");
                    if (r.length == 4) db.put(r[0].toLowerCase(), r);
                }
            }
        }
    }

    // writes users.txt; args none; returns void
    static void sync() throws IOException {
        me[3] = Integer.toString(funds);
        try (PrintWriter w = new PrintWriter("users.txt")) {
            for (String[] r : db.values()) w.println(String.join(",", r));
        }
    }

    // args: prompt String; returns the String typed
    static String read(String p) {
        System.out.print(p);
        return stdin.nextLine().trim();
    }

    // command loop; args none; returns void
    static void shell() throws IOException {
        while (on) {
            if (me == null) guest();
            else member();
        }
    }

    // main menu; args none; returns void
    static void guest() throws IOException {
        System.out.println("\n# Welcome to the Dice Game: /main-menu");
        System.out.println("#   login      open your account");
        System.out.println("#   adduser    create an account");
        System.out.println("#   man        how craps works");
        System.out.println("#   shutdown   stop the program");
        String cmd = read("guest@diceos:~$ ").toLowerCase();
        switch (cmd) {
            case "login" -> login();
            case "adduser" -> adduser();
            case "man" -> System.out.println("First roll: 7/11 wins, 2/3/12 loses, else it is the point, which pays until a 7.");
            case "shutdown" -> {
                System.out.println("System halted. Program over.");
                on = false;
            }
            default -> System.out.println(cmd + ": command not found");
        }
    }

    // game menu; args none; returns void
    static void member() throws IOException {
        System.out.println("\n# the Dice Game: /game-menu");
        System.out.println("#   wallet          print bank roll");
        System.out.println("#   stake <amount>  place the bet, e.g. stake 25");
        System.out.println("#   throw           roll the dice");
        System.out.println("#   history         list earlier throws");
        System.out.println("#   logout          save, back to main menu");
        String[] w = read(me[1].toLowerCase() + "@diceos:~/table$ ").toLowerCase().split("\\s+", 2);
        switch (w[0]) {
            case "wallet" -> System.out.println("bankroll=$" + funds);
            case "stake" -> stake(w.length == 2 ? w[1] : read("amount= "));
            case "throw" -> round();
            case "history" -> System.out.println(history);
            case "logout" -> {
                sync();
                me = null;
                stake = 0;
                history.clear();
                System.out.println("[ok] saved, session closed");
            }
            default -> System.out.println(w[0] + ": command not found");
        }
    }

    // register; args none; returns void
    static void adduser() throws IOException {
        String e = read("user.email= ");
        if (!e.matches("[^\\s,@]+@[^\\s,@]+\\.[^\\s,@]+")) {
            System.out.println("[err] malformed email");
            return;
        }
        if (db.containsKey(e.toLowerCase())) {
            System.out.println("[err] collision: that email has an account");
            return;
        }
        String f = read("user.fname= ");
        String l = read("user.lname= ");
        if (!f.matches("[a-zA-Z]+") || !l.matches("[a-zA-Z]+")) {
            System.out.println("[err] names take a-z and A-Z only");
            return;
        }
        me = new String[] {e, f, l, "500"};
        db.put(e.toLowerCase(), me);
        funds = 500;
        sync();
        System.out.println("[ok] account created with $500");
    }

    // log in; args none; returns void
    static void login() {
        String[] r = db.get(read("login as (email): ").toLowerCase());
        if (r == null) System.out.println("[err] 404 no such user, register with adduser");
        else if (Integer.parseInt(r[3].trim()) <= 0) System.out.println("[err] 402 bankroll is $0, you can no longer play");
        else {
            me = r;
            funds = Integer.parseInt(r[3].trim());
            System.out.println("[ok] hello " + r[1]);
        }
    }

    // args: the amount as a String; returns void
    static void stake(String s) {
        try {
            int n = Integer.parseInt(s);
            if (funds == 0) System.out.println("[err] wallet is empty");
            else if (n < 1) System.out.println("[err] stake must be positive");
            else if (n > funds) System.out.println("[err] overflow: stake is larger than bankroll");
            else {
                stake = n;
                System.out.println("[ok] stake=$" + n);
            }
        } catch (NumberFormatException e) {
            System.out.println("[err] expected an integer");
        }
    }

    // args none; returns int[] d1, d2, sum
    static int[] dice() {
        int a = rng.nextInt(6) + 1, b = rng.nextInt(6) + 1;
        System.out.println("d1=" + a + " d2=" + b + " sum=" + (a + b));
        history.add(a + "-" + b);
        return new int[] {a, b, a + b};
    }

    // args: message String, int change in money; returns void
    static void settle(String msg, int change) throws IOException {
        funds += change;
        sync();
        System.out.println(msg + (change > 0 ? " :: WIN +$" : " :: LOSS -$") + Math.abs(change));
    }

    // a whole round; args none; returns void
    static void round() throws IOException {
        if (stake == 0) {
            System.out.println("[err] stake is null, set one first");
            return;
        }
        int p = dice()[2];
        if (p == 7 || p == 11) settle("come-out", stake);
        else if (p < 4 || p == 12) settle("crap out", -stake);
        else {
            System.out.println("point=" + p);
            int s = 0;
            while (s != 7) {
                if (!read("(type throw) point:" + p + "$ ").equalsIgnoreCase("throw")) {
                    System.out.println("[err] table busy, only throw works now");
                    continue;
                }
                s = dice()[2];
                if (s == p) settle("point hit", stake);
            }
            settle("7-out", -stake);
        }
        stake = 0;
    }
}
