package dev.doorbuster.cli.bench;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Sold-out answers to a login provider's tokens, against the short HS256 ones of the other parts. */
record LoginBenchmark(Sales sales, LoginProvider provider, int buyers, Figures figures) {
    private static final List<JWSAlgorithm> ALGORITHMS = List.of(JWSAlgorithm.RS256, JWSAlgorithm.ES256);
    private static final int ROUNDS = 5;

    void run() throws IOException, InterruptedException, JOSEException {
        // Signing takes far longer than answering, so there are fewer tokens than visits.
        int tokens = buyers / 5;
        Buyers[] crowds = new Buyers[ALGORITHMS.size()];
        double[] firstSeen = new double[crowds.length];
        for (int i = 0; i < crowds.length; i++) {
            crowds[i] = new Buyers(provider.login(ALGORITHMS.get(i)), "member");
            crowds[i].growTo(tokens);
            Buyers forTheCompiler = crowds[i].others("early");
            forTheCompiler.growTo(tokens / 2);
            rate(2 * buyers, forTheCompiler);
            firstSeen[i] = rate(tokens, crowds[i]);
        }
        // In turns, so that a slow spell of the machine falls on all alike.
        double[] secret = new double[ROUNDS];
        double[][] cached = new double[crowds.length][ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            secret[round] = rate(2 * buyers, sales.buyers());
            for (int i = 0; i < crowds.length; i++) {
                cached[i][round] = rate(2 * buyers, crowds[i]);
            }
        }
        figures.add("hs256PerSecond", "Sold-out answers, HS256", median(secret), "a second");
        for (int i = 0; i < crowds.length; i++) {
            String name = ALGORITHMS.get(i).getName().toLowerCase(Locale.ROOT);
            String label = String.format(
                    Locale.ROOT,
                    "Sold-out answers, cached %s tokens of %,d bytes",
                    ALGORITHMS.get(i),
                    crowds[i].tokenOf(0).length());
            figures.add(name + "PerSecond", label, median(cached[i]), "a second");
            figures.atLeast(name + "Ratio", "  against HS256", median(cached[i]) / median(secret), "x", 0.8);
            figures.add(name + "FirstSeenPerSecond", "  each token seen for the first time", firstSeen[i], "a second");
        }
    }

    private static double median(double[] rates) {
        return Arrays.stream(rates).sorted().toArray()[rates.length / 2];
    }

    private double rate(int visits, Buyers crowd) throws IOException, InterruptedException {
        Answers answers = sales.refuse(visits, crowd);
        return answers.soldOut / answers.seconds();
    }
}
