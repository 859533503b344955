// Written for Gradewright's tests: a correct program, with one Scanner and a TreeMap.
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Map;
import java.util.Scanner;
import java.util.TreeMap;

public class Pantry {
    static final Scanner KEYBOARD = new Scanner(System.in);
    static final Map<String, Integer> STOCK = new TreeMap<>();

    static String describe(String name, int count) {
        return name + ": " + count + (count < 3 ? " (low)" : "");
    }

    static int total(int[] counts) {
        int sum = 0;
        for (int i = 0; i < counts.length; i++) {
            sum += counts[i];
        }
        return sum;
    }

    static String ask(String prompt) {
        System.out.print(prompt);
        return KEYBOARD.nextLine();
    }

    static int readAmount() {
        int amount = Integer.parseInt(ask("How many? "));
        while (amount < 1 || amount > 99) {
            System.out.println("Enter a number from 1 to 99.");
            amount = Integer.parseInt(ask("How many? "));
        }
        return amount;
    }

    static void add(String name) {
        STOCK.put(name, STOCK.getOrDefault(name, 0) + readAmount());
        System.out.println(describe(name, STOCK.get(name)));
    }

    static void take(String name) {
        int amount = readAmount();
        int have = STOCK.getOrDefault(name, 0);
        if (amount > have) {
            System.out.println("You have only " + have + ".");
        } else if (amount == have) {
            STOCK.remove(name);
            System.out.println("No " + name + " left.");
        } else {
            STOCK.put(name, have - amount);
            System.out.println(describe(name, have - amount));
        }
    }

    static void list() {
        STOCK.forEach((name, count) -> System.out.println(describe(name, count)));
        System.out.println("Total: " + total(STOCK.values().stream().mapToInt(n -> n).toArray()));
    }

    public static void main(String[] args) throws IOException {
        File file = new File("pantry.txt");
        if (file.exists()) {
            try (Scanner in = new Scanner(file)) {
                while (in.hasNext()) {
                    STOCK.put(in.next(), in.nextInt());
                }
            }
        }
        boolean running = true;
        while (running) {
            switch (ask("Command (add, take, list, quit): ")) {
                case "add" -> add(ask("Item: "));
                case "take" -> take(ask("Item: "));
                case "list" -> list();
                case "quit" -> running = false;
                default -> System.out.println("Unknown command.");
            }
        }
        try (PrintWriter out = new PrintWriter(file)) {
            STOCK.forEach((name, count) -> out.println(name + " " + count));
        }
        System.out.println("Saved.");
    }
}
