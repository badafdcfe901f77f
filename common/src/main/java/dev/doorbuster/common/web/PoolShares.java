package dev.doorbuster.common.web;

import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.common.batch.Traffic;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.stereotype.Component;

/**
 * Lets each kind of request hold at most four MySQL connections at once. A flood of polls then leaves payments theirs,
 * and the rest of the pool stays free for the background work, such as the heartbeat and the writer.
 */
@Component
class PoolShares implements BeanPostProcessor, jakarta.servlet.Filter {
    private static final int SHARE = 4;
    private static final long MAX_WAIT_SECONDS = 5;

    private static final ThreadLocal<Semaphore> ofThisThread = new ThreadLocal<>();
    private final Semaphore ofAdmins = new Semaphore(SHARE, true);
    private final Map<Traffic, Semaphore> byTraffic = new EnumMap<>(Traffic.class);

    PoolShares() {
        for (Traffic traffic : Traffic.values()) {
            byTraffic.put(traffic, new Semaphore(SHARE, true));
        }
    }

    @Override
    public void doFilter(
            jakarta.servlet.ServletRequest request, jakarta.servlet.ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        HttpServletRequest http = (HttpServletRequest) request;
        String path = http.getRequestURI();
        ofThisThread.set(path.startsWith("/api/v1/admin") ? ofAdmins : byTraffic.get(traffic(http.getMethod(), path)));
        try {
            chain.doFilter(request, response);
        } finally {
            ofThisThread.remove();
        }
    }

    private static Traffic traffic(String method, String path) {
        for (RequestBatch.Kind kind : RequestBatch.Kind.values()) {
            if (path.startsWith(RequestBatch.PATH) && path.endsWith(kind.name())) {
                return kind.traffic();
            }
        }
        if (path.startsWith("/api/v1/webhooks/")) {
            return Traffic.PAYING;
        }
        return method.equals("GET") || method.equals("HEAD") ? Traffic.WATCHING : Traffic.BUYING;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        return bean instanceof DataSource pool ? new SharedPool(pool) : bean;
    }

    private static final class SharedPool extends DelegatingDataSource {
        SharedPool(DataSource pool) {
            super(pool);
        }

        @Override
        public Connection getConnection() throws SQLException {
            Semaphore share = ofThisThread.get();
            if (share == null) {
                return super.getConnection();
            }
            await(share);
            try {
                return releasingOnClose(super.getConnection(), share);
            } catch (SQLException | RuntimeException e) {
                share.release();
                throw e;
            }
        }
    }

    private static void await(Semaphore share) throws SQLException {
        try {
            if (share.tryAcquire(MAX_WAIT_SECONDS, TimeUnit.SECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new SQLTransientConnectionException(
                "This kind of request has all of its " + SHARE + " connections in use");
    }

    private static Connection releasingOnClose(Connection connection, Semaphore share) {
        AtomicBoolean open = new AtomicBoolean(true);
        return (Connection) Proxy.newProxyInstance(
                PoolShares.class.getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                    try {
                        return method.invoke(connection, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    } finally {
                        if (method.getName().equals("close") && open.getAndSet(false)) {
                            share.release();
                        }
                    }
                });
    }
}
