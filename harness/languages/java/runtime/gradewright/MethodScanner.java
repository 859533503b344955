package gradewright;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import java.util.List;

/** Lists what the syntax tree says about each method that has a body. The harness does the judging. */
final class MethodScanner extends TreeScanner<Void, Void> {
    private final int file;
    private final CompilationUnitTree unit;
    private final SourcePositions positions;
    private final List<Object> methods;

    MethodScanner(int file, CompilationUnitTree unit, SourcePositions positions, List<Object> methods) {
        this.file = file;
        this.unit = unit;
        this.positions = positions;
        this.methods = methods;
    }

    @Override
    public Void visitMethod(MethodTree method, Void unused) {
        if (method.getBody() == null) return null;
        methods.add(Json.object(
                "file", file,
                "name", method.getName().toString(),
                "start", positions.getStartPosition(unit, method),
                "bodyStart", positions.getStartPosition(unit, method.getBody()),
                "end", positions.getEndPosition(unit, method.getBody())));
        return null;
    }
}
