// Written for the benchmark.
import java.util.Scanner;

public class Scores {
    static double average(int[] scores) {
        int total = 0;
        for (int score : scores) total += score;
        return (double) total / scores.length;
    }

    static int highest(int[] scores) {
        int best = scores[0];
        for (int score : scores) {
            if (score > best) best = score;
        }
        return best;
    }

    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        System.out.print("How many scores? ");
        int[] scores = new int[keyboard.nextInt()];
        for (int i = 0; i < scores.length; i++) {
            System.out.print("Score " + (i + 1) + ": ");
            scores[i] = keyboard.nextInt();
        }
        System.out.printf("The average is %.1f.%n", average(scores));
        System.out.println("The highest is " + highest(scores) + ".");
    }
}
