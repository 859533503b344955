import java.io.BufferedReader;
import java.io.File;
import java.io.FileReader;
import java.io.FileWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Scanner;

/** Compiled and run once when the host is built, so that the classes a first-year program needs get archived. */
public class Warmup {
    public static void main(String[] args) throws IOException {
        Scanner in = new Scanner(System.in);
        int[] values = {in.nextInt(), new Random().nextInt(6) + 1, (int) (Math.random() * 6)};
        in.nextLine();
        String word = in.nextLine().trim().toUpperCase();
        System.out.printf("%s %,d %.2f%n", Arrays.toString(values), values[0], Double.parseDouble("1.5"));
        File file = new File("warmup.txt");
        try (PrintWriter out = new PrintWriter(new FileWriter(file, true))) {
            out.println(word + "," + values[1]);
        }
        List<String> rows = new ArrayList<>(Files.readAllLines(file.toPath()));
        try (BufferedReader reader = new BufferedReader(new FileReader(file)); Scanner lines = new Scanner(file)) {
            while (lines.hasNextLine()) rows.add(lines.nextLine() + reader.readLine());
        }
        for (String row : rows) {
            switch (row.split("\\s*,")[0]) {
                case "A" -> System.err.println(row.matches("[a-zA-Z]+") && row.length() > 1 ? 'y' : 'n');
                default -> values[0] += Integer.parseInt("1");
            }
        }
        if (!word.isEmpty() && (values[0] == -1 || values[1] <= 7) && word.charAt(0) != 'H') values[2]++;
        if (values.length < 1) throw new IllegalArgumentException(word);
        rows.removeIf(row -> row.isEmpty());
        System.exit(0);
    }
}
