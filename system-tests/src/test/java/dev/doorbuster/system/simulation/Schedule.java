package dev.doorbuster.system.simulation;

import dev.doorbuster.common.problem.ProblemException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Makes every choice of a run from its seed, lets steps come between the parts of others, and keeps the trace. */
final class Schedule {

    private static final int DEEPEST = 3;

    private final Random random;
    private final Runnable anotherStep;
    private final List<String> trace = new ArrayList<>();
    private final Deque<String> underWay = new ArrayDeque<>();
    private boolean calm;
    private int disturbances;

    Schedule(long seed, Runnable anotherStep) {
        // Random's first values are alike for neighbouring seeds.
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.anotherStep = anotherStep;
    }

    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** As with a scheduled method, a step does not start while it is under way. */
    void step(String name, Runnable work) {
        if (underWay.contains(name)) {
            return;
        }
        note(name);
        underWay.push(name);
        try {
            work.run();
        } catch (ProblemException | Wire.Cut refused) {
            note(refused.getMessage());
        } catch (RuntimeException e) {
            // An Error, since the services would catch and log anything less from a step in between.
            throw new AssertionError(name + " failed", e);
        } finally {
            underWay.pop();
        }
    }

    /** Called around each access to a store. Within a transaction, another step would wait for its locks for ever. */
    void letOthersIn() {
        if (!calm
                && underWay.size() < DEEPEST
                && !TransactionSynchronizationManager.isActualTransactionActive()
                && chance(underWay.size() == 1 ? 8 : 2)) {
            disturbances++;
            for (int steps = between(1, 4); steps > 0; steps--) {
                anotherStep.run();
            }
        }
    }

    boolean mishap(String what) {
        boolean happens = !calm && chance(1);
        if (happens) {
            disturbances++;
            note(what);
        }
        return happens;
    }

    /** Runs work with no step in between and no mishap. */
    void calmly(Runnable work) {
        boolean before = calm;
        calm = true;
        try {
            work.run();
        } finally {
            calm = before;
        }
    }

    boolean idle() {
        return underWay.isEmpty();
    }

    int disturbances() {
        return disturbances;
    }

    void note(String line) {
        trace.add("    ".repeat(underWay.size()) + line);
    }

    String trace() {
        return String.join("\n", trace);
    }
}
