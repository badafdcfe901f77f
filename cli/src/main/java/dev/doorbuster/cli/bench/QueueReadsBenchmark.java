package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.host.Mutex;
import dev.doorbuster.cli.stack.Child;
import dev.doorbuster.cli.stack.Prometheus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What those who wait in a queue read: their own place, and the document that must cost the services nothing more. */
record QueueReadsBenchmark(BenchQueue queue, List<Child> seckill, int watchers, Figures figures) {
    private static final String READS = "doorbuster_queue_reads_total";
    private static final int WATCHERS_PER_PLACE_READ = 5;
    private static final int WATCH_SECONDS = 3;
    /** The few poll often enough that the gateway's copy of the document is always wanted. */
    private static final int FEW_POLL_MILLIS = 100;
    /** A few seconds may hold one read more or less. */
    private static final double MOST_GROWTH = 1.5;

    void run() throws IOException, InterruptedException {
        Sales sales = queue.sales();
        Request standing = Request.of(queue.standing(), 200, "\"rank\"");
        Answers places = Requests.of(
                        sales.port(),
                        watchers / WATCHERS_PER_PLACE_READ,
                        buyer -> standing.from(sales.buyers().headersOf(buyer)))
                .send();
        figures.medianRun("queuePlaces", "Reads of a buyer's own place", List.of(places), 0);

        double withFew = serviceReadsPerSecond(() -> {
            Thread.sleep(FEW_POLL_MILLIS);
            return queue.progress();
        });
        Requests polls = Requests.fromVisitors(sales.port(), Request.of(queue.document(), 200, "lastRank"), watchers);
        List<Answers> runs = new ArrayList<>();
        double withMany = serviceReadsPerSecond(() -> runs.add(polls.send()));
        figures.medianRun("queueReads", "Reads of the queue's document", runs, 0);
        figures.add("queueServiceReadsWithFew", "  reaching the service, at 10 polls a second", withFew, "a second");
        figures.atMost(
                "queueServiceReadsWithMany",
                "  reaching the service, at full speed",
                withMany,
                "a second",
                MOST_GROWTH * withFew);
    }

    private <T> double serviceReadsPerSecond(Mutex.Work<T> poll) throws IOException, InterruptedException {
        long start = System.nanoTime();
        double before = serviceReads();
        do {
            poll.run();
        } while (Waiting.secondsSince(start) < WATCH_SECONDS);
        return (serviceReads() - before) / Waiting.secondsSince(start);
    }

    private double serviceReads() {
        return Prometheus.sum(seckill, READS)
                .orElseThrow(() -> new Failure("the seckill service has no metric " + READS));
    }
}
