package dev.doorbuster.cli.draw;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.stack.DataOption;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify-draw",
        sortOptions = false,
        description = {
            "Recomputes a draw, or the shuffle at a queue's start, from what it has published. Needs no token.",
            "Exits 0 only if the seed, the list of tickets, their order and the winners all agree."
        })
public final class VerifyDrawCommand implements Callable<Integer> {
    @Parameters(paramLabel = "SALE_ID", arity = "0..1", description = "The sale, unless --file is given.")
    @Nullable
    String saleId;

    @Mixin
    DataOption data = new DataOption();

    @Option(names = "--url", paramLabel = "URL", description = "A running gateway, instead of the local stack.")
    @Nullable
    String url;

    @Option(
            names = "--file",
            paramLabel = "FILE",
            description = "A saved answer of GET /api/v1/sales/SALE_ID/draw; up to 2,000,000 tickets and 160 MB.")
    @Nullable
    Path file;

    @Option(names = "--seed-hash", paramLabel = "HASH", description = "The seedHash that you noted before the draw.")
    @Nullable
    String seedHash;

    @Option(
            names = "--ticket",
            paramLabel = "TICKET",
            description = "Your ticket, which must be in the list. A queue lists only those from before its start.")
    @Nullable
    String ticket;

    @Override
    public Integer call() throws InterruptedException {
        if (seedHash != null && !seedHash.matches("\\p{XDigit}{64}")) {
            throw new Failure("--seed-hash must be 64 hex digits");
        }
        Published draw = document();
        String queuePrefix =
                draw.isQueue() && saleId != null ? Download.queuePrefix(data.gatewayOr(url), saleId) : null;
        Verdict verdict = Verifier.check(draw, seedHash, ticket, queuePrefix);
        verdict.facts().forEach(System.out::println);
        verdict.faults().forEach(fault -> System.out.println("FAILED: " + fault));
        String subject = draw.isQueue() ? "The shuffle" : "The draw";
        System.out.println(subject + (verdict.agrees() ? " is verified." : " is NOT verified."));
        return verdict.agrees() ? 0 : 1;
    }

    private Published document() throws InterruptedException {
        if (file == null) {
            if (saleId == null) {
                throw new Failure("give a sale's id, or --file");
            }
            return Download.of(data.gatewayOr(url), saleId);
        }
        if (saleId != null || url != null || !data.asArguments().isEmpty()) {
            throw new Failure("--file cannot be given with a sale's id, --url or --data");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Published.read(in);
        } catch (IOException e) {
            throw new Failure("cannot read --file " + file + ": " + e, e);
        }
    }
}
