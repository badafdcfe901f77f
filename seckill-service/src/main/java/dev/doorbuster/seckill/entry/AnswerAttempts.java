package dev.doorbuster.seckill.entry;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.attempt.Attempt;
import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.identity.TokenVerifier;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.seckill.rules.BlockedBuyers;
import dev.doorbuster.seckill.rules.Rules;
import dev.doorbuster.seckill.rules.RulesInForce;
import dev.doorbuster.seckill.rules.Screening;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Answers a batch of attempts. It checks each token, and then handles all purchases, and all tickets, at once. */
@Component
record AnswerAttempts(
        TokenVerifier tokens,
        BlockedBuyers blocked,
        RulesInForce rulesInForce,
        Screening screening,
        SellFirstCome firstCome,
        IssueTickets tickets,
        Clock clock) {
    private static final Answer NO_WAITING_LIST =
            Answer.of(Problem.conflict("NO_WAITING_LIST", "This sale has no waiting list to join."));

    /** Every sale answers an attempt of this time with NOT_STARTED, and still gives a retry its first answer. */
    private static final long BEFORE_ANY_START = 0;

    /** Attempts that are answered as of the same time. */
    private record Group(List<PendingAttempt> buying, List<PendingAttempt> wantingTickets) {
        Group() {
            this(new ArrayList<>(), new ArrayList<>());
        }
    }

    List<Answer> answer(String saleId, List<Attempt> attempts, IntFunction<String> traceparents) {
        long nowMs = clock.millis();
        RulesInForce.Found sale =
                Ids.isSale(saleId) ? rulesInForce.of(saleId, nowMs).orElse(null) : null;
        if (sale == null) {
            return Collections.nCopies(attempts.size(), Refusal.NO_SALE.answer());
        }
        Rules rules = sale.rules();
        List<PendingAttempt> all = IntStream.range(0, attempts.size())
                .mapToObj(i -> new PendingAttempt(attempts.get(i), traceparents.apply(i)))
                .toList();
        Group due = new Group();
        Group tooEarly = new Group();
        PendingAttempt.each(all, attempt -> {
            Attempt request = attempt.request();
            blocked.refuse(attempt.identify(tokens));
            if (request.joinsWaitingList() && !rules.hasOpenLine()) {
                attempt.answerWith(NO_WAITING_LIST);
                return;
            }
            boolean earlyMember = rules.isForMembersAt(nowMs) && screening.isMember(rules, request.authorization());
            boolean wantsTicket = request.joinsWaitingList()
                    || (rules.drawAt() != null && request.purchase() == null && !earlyMember);
            // A queue gives anyone a ticket from its opening on. All else waits for the buyer's own start.
            // We judge that by the rules that we have read, since an admin may edit them and start the sale right now.
            Long queueOpensMs = rules.queueOpensMs();
            long startsMs = wantsTicket && queueOpensMs != null
                    ? queueOpensMs
                    : rules.startsMsFor(earlyMember, sale.startsMs());
            Group group = nowMs < startsMs ? tooEarly : due;
            (wantsTicket ? group.wantingTickets() : group.buying()).add(attempt);
        });
        answer(saleId, rules, due, nowMs);
        answer(saleId, rules, tooEarly, BEFORE_ANY_START);
        return all.stream().map(PendingAttempt::answer).toList();
    }

    private void answer(String saleId, Rules rules, Group group, long atMs) {
        if (!group.buying().isEmpty()) {
            firstCome.answer(saleId, rules, group.buying(), atMs);
        }
        tickets.answer(saleId, group.wantingTickets(), atMs);
    }
}
