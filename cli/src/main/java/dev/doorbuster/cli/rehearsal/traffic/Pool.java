package dev.doorbuster.cli.rehearsal.traffic;

import dev.doorbuster.cli.http.Client;
import dev.doorbuster.cli.http.Connection;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.BiConsumer;

/**
 * Lends up to a fixed number of connections. A free one goes to the waiting borrower of the lowest rank. Each buyer has
 * only a few calls at a time, which limits how many can wait.
 */
final class Pool {

    private static final Comparator<Borrower> BY_RANK = Comparator.comparingInt(Borrower::rank);

    private final Client client;
    private final int size;
    private final Deque<Connection> idle = new ArrayDeque<>(1);
    private final Queue<Borrower> waiting = new PriorityQueue<>(1, BY_RANK);
    private int lent;

    /** It is given a connection, and the pool to give that back to. */
    record Borrower(int rank, BiConsumer<Connection, Pool> use) {}

    Pool(Client client, int size) {
        this.client = client;
        this.size = size;
    }

    synchronized boolean hasFreeConnection() {
        return lent < size;
    }

    void lend(Borrower borrower) {
        Connection connection;
        synchronized (this) {
            if (lent == size) {
                waiting.add(borrower);
                return;
            }
            lent++;
            connection = idle.isEmpty() ? client.newConnection() : idle.pop();
        }
        borrower.use().accept(connection, this);
    }

    /** Returns whether the connection was taken back. */
    synchronized boolean takeBackIfNobodyWaits(Connection connection) {
        if (!waiting.isEmpty()) {
            return false;
        }
        lent--;
        idle.push(connection);
        return true;
    }

    void takeBack(Connection connection) {
        Borrower next;
        synchronized (this) {
            if (takeBackIfNobodyWaits(connection)) {
                return;
            }
            next = waiting.remove();
        }
        next.use().accept(connection, this);
    }

    synchronized List<Borrower> removeWaiting() {
        List<Borrower> removed = List.copyOf(waiting);
        waiting.clear();
        return removed;
    }
}
