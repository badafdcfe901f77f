package dev.doorbuster.system.simulation;

import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.RedisConnectionFailureException;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.RedisCallback;
import org.springframework.data.redis.core.StringRedisTemplate;

/** One instance's way to the real Redis. It can be cut, and now and then loses a command or a reply, or sends twice. */
final class Wire extends StringRedisTemplate {

    private final Schedule schedule;
    private final Runnable afterCommand;
    boolean cut;

    Wire(RedisConnectionFactory connections, Schedule schedule, Runnable afterCommand) {
        super(connections);
        this.schedule = schedule;
        this.afterCommand = afterCommand;
    }

    @Override
    public <T> T execute(RedisCallback<T> command, boolean exposeConnection, boolean pipeline) {
        schedule.letOthersIn();
        if (cut || schedule.mishap("a command is lost")) {
            throw new Cut();
        }
        T reply;
        try {
            if (schedule.mishap("a command is sent twice")) {
                super.execute(command, exposeConnection, pipeline);
            }
            reply = super.execute(command, exposeConnection, pipeline);
        } catch (DataAccessException e) {
            // The services would take a broken script for an outage, and carry on.
            throw new AssertionError("Redis refused a command", e);
        }
        afterCommand.run();
        schedule.letOthersIn();
        if (schedule.mishap("a reply is lost")) {
            throw new Cut();
        }
        return reply;
    }

    static final class Cut extends RedisConnectionFailureException {
        Cut() {
            super("Redis is out of reach");
        }
    }
}
