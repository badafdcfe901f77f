package dev.doorbuster.order.events;

import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.RunningSales;
import dev.doorbuster.common.jobs.SaleJobs;
import dev.doorbuster.common.problem.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.context.event.EventListener;

/** The receivers that this instance pushes to. There is a thread for each, so a slow one delays no other. */
final class Receivers {
    private final List<Receiver> all;
    private final PushEvents push;
    private final Map<Receiver, SaleJobs> jobs = new HashMap<>();

    Receivers(List<Receiver> all, PushEvents push, JobThreads threads) {
        this.all = List.copyOf(all);
        this.push = push;
        all.forEach(receiver -> jobs.put(receiver, threads.create(PushEvents.class, 1, receiver.gapMs())));
    }

    List<Receiver> listed() {
        return all.stream().filter(Receiver::isListed).toList();
    }

    Receiver named(String name) {
        return listed().stream()
                .filter(receiver -> receiver.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Problem.notFound("receiver").raise());
    }

    @EventListener(RunningSales.View.class)
    void wake() {
        jobs.forEach((receiver, job) -> job.submitBatches(receiver.name(), () -> push.pushSome(receiver)));
    }
}
