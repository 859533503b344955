package gradewright;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.PrimitiveTypeTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.type.TypeKind;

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
        List<String> parameters = new ArrayList<>();
        for (VariableTree parameter : method.getParameters()) parameters.add(parameter.getName().toString());
        Tree result = method.getReturnType();
        boolean isVoid = result == null
                || result instanceof PrimitiveTypeTree primitive && primitive.getPrimitiveTypeKind() == TypeKind.VOID;
        Body body = new Body();
        body.scan(method.getBody(), null);
        methods.add(Json.object(
                "file", file,
                "name", method.getName().toString(),
                "parameters", parameters,
                "returnsValue", !isVoid,
                "start", positions.getStartPosition(unit, method),
                "bodyStart", positions.getStartPosition(unit, method.getBody()),
                "end", positions.getEndPosition(unit, method.getBody()),
                "statements", body.statements,
                "logic", body.logic,
                "calls", body.calls));
        return null;
    }

    private final class Body extends TreeScanner<Void, Void> {
        /** Where each branch, loop and calculation starts. */
        final List<Long> logic = new ArrayList<>();
        final List<String> calls = new ArrayList<>();
        int statements;

        @Override
        public Void scan(Tree tree, Void unused) {
            if (tree == null) return null;
            if (tree instanceof StatementTree && !(tree instanceof BlockTree)) statements++;
            if (isLogic(tree)) logic.add(positions.getStartPosition(unit, tree));
            if (tree instanceof MemberReferenceTree reference) calls.add(reference.getName().toString());
            if (tree instanceof MethodInvocationTree call) {
                ExpressionTree target = call.getMethodSelect();
                if (target instanceof IdentifierTree name) calls.add(name.getName().toString());
                if (target instanceof MemberSelectTree member) calls.add(member.getIdentifier().toString());
            }
            return super.scan(tree, unused);
        }

        private boolean isLogic(Tree tree) {
            if (tree instanceof AssignmentTree assignment) return assignment.getExpression() instanceof BinaryTree;
            return tree instanceof CompoundAssignmentTree || switch (tree.getKind()) {
                case IF, SWITCH, SWITCH_EXPRESSION, CONDITIONAL_EXPRESSION -> true;
                case WHILE_LOOP, DO_WHILE_LOOP, FOR_LOOP, ENHANCED_FOR_LOOP -> true;
                default -> false;
            };
        }
    }
}
