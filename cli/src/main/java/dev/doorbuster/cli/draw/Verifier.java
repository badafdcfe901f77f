package dev.doorbuster.cli.draw;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Recomputes the seed's hash, the list's hash and the ranking. */
public final class Verifier {
    private final Published draw;
    private final @Nullable String queuePrefix;
    private final Hashes hashes = new Hashes();
    private final List<String> facts = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();
    private int passedOver;

    private Verifier(Published draw, @Nullable String queuePrefix) {
        this.draw = draw;
        this.queuePrefix = queuePrefix;
    }

    /** {@code notedSeedHash} and {@code ownTicket} are what the caller was told before the draw, if anything. */
    public static Verdict check(Published draw, @Nullable String notedSeedHash, @Nullable String ownTicket) {
        return check(draw, notedSeedHash, ownTicket, null);
    }

    /** {@code queuePrefix} is the {@code shuffle.prefix} that a queue has shown to its buyers, if that is known. */
    public static Verdict check(
            Published draw, @Nullable String notedSeedHash, @Nullable String ownTicket, @Nullable String queuePrefix) {
        var verifier = new Verifier(draw, queuePrefix);
        verifier.checkAll(notedSeedHash, ownTicket);
        return new Verdict(verifier.facts, verifier.faults, verifier.passedOver);
    }

    private void checkAll(@Nullable String notedSeedHash, @Nullable String ownTicket) {
        String seedHash = draw.field("seedHash");
        if (notedSeedHash == null) {
            facts.add("Only --seed-hash, with a hash noted before the " + (draw.isQueue() ? "start" : "draw")
                    + ", shows that the seed was fixed beforehand.");
        } else {
            expect(
                    notedSeedHash.equalsIgnoreCase(seedHash),
                    "The seed hash is the one that you noted.",
                    "The seed hash is " + quoted(seedHash) + ", not the one that you noted.");
        }
        List<String> tickets = draw.tickets();
        if (draw.field("seed").isEmpty()) {
            faults.add((draw.isQueue() ? "The queue has not been shuffled yet" : "The sale has not been drawn yet")
                    + ": no seed is published. Note its hash, " + quoted(seedHash) + ".");
        } else if (tickets == null) {
            faults.add("The document has no tickets, so there is no ranking to check.");
        } else {
            expect(
                    hashes.of(draw.field("seed")).equals(seedHash),
                    "The seed has the published hash " + quoted(seedHash) + ".",
                    "The seed is not the one that was committed to: its hash is not seedHash.");
            checkBeacon();
            checkOrder(tickets, listHash(tickets));
            checkWinners(tickets);
            if (ownTicket != null) {
                checkOwn(tickets, ownTicket);
            }
        }
    }

    /** A plain document does not say whether a source was named. */
    private void checkBeacon() {
        String beacon = draw.field("beacon");
        String source = draw.field("beaconSource");
        if (beacon.isEmpty() && !source.isEmpty()) {
            faults.add("The draw names a beaconSource, but was made without its value.");
        } else if (!beacon.isEmpty()
                && source.isEmpty()
                && !draw.field("drawAt").isEmpty()) {
            faults.add("The draw was made with a beacon, but names no beaconSource.");
        } else if (!beacon.isEmpty()) {
            facts.add("The beacon is " + quoted(beacon) + ". Compare it yourself with its source"
                    + (source.isEmpty() ? "." : ", " + quoted(source) + "."));
        }
    }

    private String listHash(List<String> tickets) {
        List<String> sorted = tickets.stream().sorted().toList();
        IntStream.range(1, sorted.size())
                .filter(i -> sorted.get(i).equals(sorted.get(i - 1)))
                .findFirst()
                .ifPresent(i -> faults.add("Ticket " + sorted.get(i) + " is in the list twice."));
        String entries = draw.field("entries");
        if (!entries.isEmpty() && !entries.equals(Integer.toString(tickets.size()))) {
            faults.add("The list has " + tickets.size() + " tickets, but entries is " + quoted(entries) + ".");
        }
        String hash = hashes.ofLines(sorted);
        if (!draw.field("listHash").isEmpty()) {
            expect(
                    hash.equals(draw.field("listHash")),
                    "The list has the published hash " + quoted(hash) + ".",
                    "The list differs from listHash: a ticket was added, removed or changed.");
        }
        return hash;
    }

    private void checkOrder(List<String> tickets, String listHash) {
        String prefix = draw.field("seed") + ":" + listHash + ":" + draw.field("beacon") + ":";
        if (queuePrefix != null) {
            expect(
                    queuePrefix.equals(prefix),
                    "The queue shows its buyers the same shuffle.",
                    "The queue shows its buyers another shuffle: its prefix is " + quoted(queuePrefix) + ".");
        }
        String before = "";
        for (int i = 0; i < tickets.size(); i++) {
            String key = hashes.of(prefix + tickets.get(i));
            if (key.compareTo(before) < 0) {
                faults.add("The order is wrong: by this seed, list and beacon, ticket %s in place %d ranks before %s."
                        .formatted(tickets.get(i), i + 1, tickets.get(i - 1)));
                return;
            }
            before = key;
        }
        facts.add("All " + tickets.size() + (draw.isQueue() ? " tickets from before the start" : " tickets")
                + " are in the order of their ranks.");
    }

    private void checkWinners(List<String> tickets) {
        List<String> winners = draw.winners();
        if (winners == null) {
            facts.add("The document names no winners.");
            return;
        }
        Set<String> unseen = new HashSet<>();
        for (String winner : winners) {
            if (!unseen.add(winner)) {
                faults.add("Ticket " + winner + " has won twice.");
                return;
            }
        }
        int lastRank = 0;
        while (!unseen.isEmpty() && lastRank < tickets.size()) {
            unseen.remove(tickets.get(lastRank++));
        }
        if (!unseen.isEmpty()) {
            faults.add("Winner " + Collections.min(unseen) + " is no ticket of this draw.");
            return;
        }
        passedOver = lastRank - winners.size();
        String served = winners.size() + (draw.isQueue() ? " of them that have had their turn so far" : " winners");
        String causes = draw.isQueue()
                ? "Buyers who left or went to the back, quantities, items, households and blocks"
                : "Quantities, items, households and blocks";
        facts.add(
                passedOver == 0
                        ? "The " + served + " are the first in rank."
                        : "The %s reach down to rank %d. Tickets passed over: %d. %s can explain that, and are not public."
                                .formatted(served, lastRank, passedOver, causes));
    }

    private void checkOwn(List<String> tickets, String own) {
        int rank = tickets.indexOf(own) + 1;
        List<String> winners = draw.winners();
        String won = draw.isQueue() ? "had its turn" : "won";
        String outcome =
                winners == null ? "" : winners.contains(own) ? ", and has " + won : ", and has not " + won + " so far";
        String excuse = draw.isQueue()
                ? " That is right only if you joined or went to the back after the start, or left before it."
                : "";
        expect(
                rank > 0,
                "Your ticket has rank " + rank + outcome + ".",
                "Your ticket " + quoted(own) + " is missing from the list." + excuse);
    }

    private void expect(boolean holds, String fact, String fault) {
        (holds ? facts : faults).add(holds ? fact : fault);
    }

    /** Anyone may have written the document, so its control characters must not reach the terminal. */
    private static String quoted(String text) {
        return '"' + text.replaceAll("\\p{C}", "?") + '"';
    }
}
