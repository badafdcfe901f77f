package dev.doorbuster.gateway.rush;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.attempt.Attempt;
import dev.doorbuster.common.attempt.AttemptBatch;
import dev.doorbuster.common.problem.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/**
 * Gathers one sale's attempts into batches. There is no timer: an attempt leaves at once if a call is free, and
 * otherwise with all that arrive until one is.
 */
final class Lane {
    /** Over all sales of one gateway. */
    static final int MAX_WAITING = 10_000;

    private static final int MAX_CALLS = 2;
    private static final long MAX_WAIT_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final Answer BUSY = Answer.of(Problem.overloaded("Too many buyers are waiting for an answer."));

    private final String saleId;
    private final SeckillClient seckill;
    private final Semaphore places;
    private final Queue<Waiting> queue = new ArrayDeque<>();
    private int calls;

    private record Waiting(Attempt attempt, MonoSink<Answer> caller, long sinceNanos) {}

    Lane(String saleId, SeckillClient seckill, Semaphore places) {
        this.saleId = saleId;
        this.seckill = seckill;
        this.places = places;
    }

    Mono<Answer> submit(Attempt attempt) {
        return Mono.create(caller -> {
            if (!places.tryAcquire()) {
                caller.success(BUSY);
            } else if (enqueue(new Waiting(attempt, caller, System.nanoTime()))) {
                sendNext();
            }
        });
    }

    /** Returns true if the caller has been given a call to make. */
    private synchronized boolean enqueue(Waiting waiting) {
        queue.add(waiting);
        if (calls == MAX_CALLS) {
            return false;
        }
        calls++;
        return true;
    }

    /** An empty batch gives the call back. */
    private synchronized List<Waiting> nextBatch(List<Waiting> overdue) {
        long nowNanos = System.nanoTime();
        List<Waiting> batch = new ArrayList<>();
        while (batch.size() < AttemptBatch.MAX_ATTEMPTS && !queue.isEmpty()) {
            Waiting next = queue.remove();
            (nowNanos - next.sinceNanos() > MAX_WAIT_NANOS ? overdue : batch).add(next);
        }
        if (batch.isEmpty()) {
            calls--;
        }
        return batch;
    }

    private void sendNext() {
        List<Waiting> overdue = new ArrayList<>();
        List<Waiting> batch = nextBatch(overdue);
        answer(overdue, Collections.nCopies(overdue.size(), BUSY));
        if (!batch.isEmpty()) {
            seckill.send(new AttemptBatch(
                            saleId, batch.stream().map(Waiting::attempt).toList()))
                    .doFinally(signal -> sendNext())
                    .subscribe(answers -> answer(batch, answers));
        }
    }

    private void answer(List<Waiting> batch, List<Answer> answers) {
        places.release(batch.size());
        for (int i = 0; i < batch.size(); i++) {
            batch.get(i).caller().success(answers.get(i));
        }
    }
}
