package dev.doorbuster.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.seckill.claim.Ask;
import dev.doorbuster.seckill.claim.Verdict;
import dev.doorbuster.seckill.fallback.DecideAsks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Buyers who buy and retry, and who know which answers would be lies. */
final class Purchases {

    private static final int BUYERS = 12;
    private static final int HOUSEHOLDS = 4;

    private final World world;
    private final Schedule schedule;
    private final List<Ask> sent = new ArrayList<>();

    Purchases(World world) {
        this.world = world;
        this.schedule = world.schedule;
    }

    void buy(Instance seckill) {
        send(
                seckill,
                Stream.generate(this::anyPurchase).limit(schedule.between(1, 3)).toList());
    }

    Ask anyPurchase() {
        if (sent.isEmpty() || schedule.chance(65)) {
            return purchase("b" + schedule.between(1, BUYERS), world.anySku(), schedule.between(1, 2));
        }
        Ask first =
                schedule.oneOf(sent.subList(Math.max(0, sent.size() - (schedule.chance(50) ? 5 : 50)), sent.size()));
        if (world.householdLimit > 0 && schedule.chance(30)) {
            return inAnyHousehold(first);
        }
        return schedule.chance(15)
                ? new Ask(first.kind(), first.id(), first.buyerId(), world.anySku(), schedule.between(1, 2))
                : first;
    }

    /** The id is readable, and sorts the same in every run. */
    Ask purchase(String buyer, String sku, int quantity) {
        Ask plain = new Ask(Ask.Kind.PURCHASE, world.saleId + "-" + buyer + "k" + sent.size(), buyer, sku, quantity);
        Ask ask = world.householdLimit > 0 ? inAnyHousehold(plain) : plain;
        sent.add(ask);
        return ask;
    }

    /** The claim of a ticket for the same item. It has an id that no purchase has. */
    Ask turn(Ask like) {
        return new Ask(Ask.Kind.TURN, like.id() + "t", like.buyerId(), like.sku(), like.quantity());
    }

    private Ask inAnyHousehold(Ask ask) {
        return inHousehold(ask, schedule.between(1, HOUSEHOLDS));
    }

    /** The same purchase, made with a token that names this household. */
    Ask inHousehold(Ask ask, int household) {
        String id = Ids.inHousehold(world.saleId + "-" + Snapshot.requestOf(ask.id()), "%014d".formatted(household));
        return new Ask(ask.kind(), id, ask.buyerId(), ask.sku(), ask.quantity());
    }

    List<Verdict> send(Instance seckill, List<Ask> asks) {
        Map<String, Ask> wonBefore = world.acknowledged.values().stream()
                .collect(Collectors.toMap(won -> Snapshot.requestOf(won.id()), won -> won));
        boolean upToDate = seckill.wire.cut || world.look().gateInStep();
        int disturbances = schedule.disturbances();
        List<Verdict> verdicts = seckill.bean(DecideAsks.class).ask(world.saleId, asks, world.tick());
        Snapshot after = world.look();
        for (int i = 0; i < asks.size(); i++) {
            Ask ask = asks.get(i);
            Verdict verdict = verdicts.get(i);
            String answer = verdict.refusal() == null
                    ? verdict.status()
                    : verdict.refusal().name();
            schedule.note("%s %s, %d of '%s': %s".formatted(ask.kind(), ask.id(), ask.quantity(), ask.sku(), answer));
            world.seen.add(answer + (seckill.wire.cut ? " without Redis" : ""));
            Ask won = ask.id().isEmpty() ? null : wonBefore.get(Snapshot.requestOf(ask.id()));
            if (won != null) {
                checkRetry(won, asBought(ask, won.id()), verdict);
                assertThat(verdict.refusal() == null ? verdict.orderId(ask) : won.id())
                        .as("the order that a winner's retry is told of")
                        .isEqualTo(won.id());
            }
            if (upToDate && disturbances == schedule.disturbances()) {
                checkRefusal(asBought(ask, ask.id()), answer, after);
            }
            boolean byBuyer = ask.kind() == Ask.Kind.PURCHASE || ask.kind() == Ask.Kind.REPLAY;
            if (byBuyer && verdict.refusal() == null && !answer.equals("REJECTED")) {
                world.acknowledged.putIfAbsent(verdict.orderId(ask), asBought(ask, verdict.orderId(ask)));
            }
        }
        return verdicts;
    }

    private Ask asBought(Ask ask, String orderId) {
        String sku = ask.sku().isEmpty() && world.prices.size() == 1 ? world.prices.firstKey() : ask.sku();
        return new Ask(
                ask.kind() == Ask.Kind.REPLAY ? Ask.Kind.PURCHASE : ask.kind(),
                orderId,
                ask.buyerId(),
                sku,
                ask.quantity());
    }

    private static void checkRetry(Ask won, Ask retry, Verdict verdict) {
        if (retry.equals(won)) {
            assertThat(verdict.refusal())
                    .as("the refusal of winner %s", won.id())
                    .isIn(null, Refusal.RECOVERING);
        } else {
            assertThat(verdict.refusal())
                    .as("the refusal of another purchase as %s", won.id())
                    .isNotNull();
        }
    }

    /** Within a batch, units only go; so what was too few then is too few afterwards. */
    private void checkRefusal(Ask ask, String answer, Snapshot after) {
        if (answer.equals("LIMIT_REACHED")) {
            assertThat(after.liveOf(ask.buyerId()) + after.queuedOf(ask.buyerId()) + ask.quantity())
                    .as("units that %s would have had", ask.buyerId())
                    .isGreaterThan(world.limit);
        } else if (answer.equals("HOUSEHOLD_LIMIT_REACHED")) {
            assertThat(after.liveOfHousehold(ask.id()) + after.queuedOfHousehold(ask.id()) + ask.quantity())
                    .as("units that the household of %s would have had", ask.id())
                    .isGreaterThan(world.householdLimit);
        } else if (ask.kind() == Ask.Kind.PURCHASE
                && answer.equals("SOLD_OUT")
                && after.waitedFor().contains(ask.sku())) {
            world.seen.add("kept for the waiting list");
        } else if (ask.kind() != Ask.Kind.ENTRY && (answer.equals("SOLD_OUT") || answer.equals("NOT_ENOUGH_LEFT"))) {
            assertThat(world.stocked.get(ask.sku()) - after.gone(ask.sku()) - after.queued(ask.sku()))
                    .as("units of %s left after the answer %s", ask.sku(), answer)
                    .isLessThan(answer.equals("SOLD_OUT") ? 1 : ask.quantity());
        }
    }
}
