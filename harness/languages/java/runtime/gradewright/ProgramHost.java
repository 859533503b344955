package gradewright;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Scanner;

/** Runs a submission many times in one JVM. It reports what happened and knows no expected value. */
public final class ProgramHost {
    private ProgramHost() {}

    public static void main(String[] arguments) throws InterruptedException, IOException {
        Wire wire = new Wire(null);
        LoadedProgram program = new LoadedProgram(Map.of(), false);
        Properties properties = System.getProperties();
        Locale locale = Locale.getDefault();
        // The first Scanner is slow, and this JVM is usually started while the program is still compiling.
        Scanner rehearsal = new Scanner("1\na\n");
        rehearsal.nextInt();
        rehearsal.nextLine();
        wire.send("type", "ready");
        while (true) {
            Map<?, ?> command = wire.receive();
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            if (command.get("classes") instanceof Map<?, ?> encoded) {
                program = new LoadedProgram(encoded, Boolean.TRUE.equals(command.get("isStateless")));
            } else if (command.get("run") instanceof Map<?, ?> request) {
                Execution execution = new Execution(wire, request, null);
                execution.execute(program.loaderFor(request));
                program.noteEnd(execution);
            } else if (command.get("series") instanceof List<?> requests) {
                new Series(wire, program, requests).execute();
            }
        }
    }
}
