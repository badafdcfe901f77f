package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.bench.LoadGenerator.Plan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A load in which each visit is one prepared request. A request that gets a 429 or 503 is repeated after 1 s. */
record Requests(int port, List<Request> all) {

    private interface Reader {
        void read(Connection connection) throws IOException;
    }

    static Requests of(int port, int count, IntFunction<Request> byNumber) {
        return new Requests(port, IntStream.range(0, count).mapToObj(byNumber).toList());
    }

    /** The same request from visitors who have not signed in, each at an address of their own. */
    static Requests fromVisitors(int port, Request request, int visitors) {
        return of(port, visitors, visitor -> request.from(Buyers.anonymous(visitor)));
    }

    /** All of these requests, and then all of them again, so many times in all. */
    Requests times(int rounds) {
        return new Requests(
                port,
                Collections.nCopies(rounds, all).stream().flatMap(List::stream).toList());
    }

    /** Each of the usual 64 connections takes the next request as soon as it is free. */
    Answers send() throws IOException, InterruptedException {
        return run(LoadGenerator.CONNECTIONS, () -> {}, connection -> {});
    }

    /** @param onStart runs when the connections are open, just before the first request */
    Answers send(int connections, Runnable onStart) throws IOException, InterruptedException {
        return run(connections, onStart, connection -> {});
    }

    /** As {@link #send()}, and puts this text field of each answer into the list, in the order of the requests. */
    Answers sendAndCollect(String field, List<String> values) throws IOException, InterruptedException {
        List<String> collected = new ArrayList<>(Collections.nCopies(all.size(), ""));
        Answers answers = run(
                LoadGenerator.CONNECTIONS,
                () -> {},
                connection -> collected.set(connection.visit, connection.text(field)));
        values.addAll(collected);
        return answers;
    }

    private Answers run(int connections, Runnable onStart, Reader reader) throws IOException, InterruptedException {
        return LoadGenerator.of(port, new Plan(all.size(), connections), new VisitScript() {
            private boolean started;

            @Override
            public void begin(Connection connection, long dueNanos) throws IOException {
                if (!started) {
                    started = true;
                    onStart.run();
                }
                connection.send(all.get(connection.visit), dueNanos);
            }

            @Override
            public boolean proceed(Connection connection, int status, long nowNanos) throws IOException {
                if (all.get(connection.visit).succeeded(connection, status)) {
                    reader.read(connection);
                }
                return false;
            }
        });
    }
}
