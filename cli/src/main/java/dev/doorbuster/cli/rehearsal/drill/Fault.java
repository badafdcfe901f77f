package dev.doorbuster.cli.rehearsal.drill;

import dev.doorbuster.cli.host.Failure;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** What a drill can do to a stack. */
public enum Fault {
    KILL_SECKILL("seckill", 0, "A seckill instance is killed and restarted"),
    KILL_ORDER("order", 0, "An order instance is killed and restarted"),
    KILL_GATEWAY("gateway", 0, "The gateway is killed and restarted"),
    KILL_REDIS("redis", 5, "Redis is killed, and restarted once MySQL has taken over"),
    FREEZE_REDIS("redis", 5, "Redis stops answering, and goes on once MySQL has taken over"),
    WIPE_REDIS("redis", 0, "Redis loses all its keys and scripts"),
    KILL_MYSQL("mysql", 4, "MySQL is killed, and restarted after 4 s"),
    REDIS_FAILOVER("redis", 1, "Redis is killed, and after 1 s a lagging replica takes its address");

    private static final String ALL = "all";

    private final String victim;
    private final int outageSeconds;
    private final String story;

    Fault(String victim, int outageSeconds, String story) {
        this.victim = victim;
        this.outageSeconds = outageSeconds;
        this.story = story;
    }

    public static List<Fault> named(String name) {
        List<Fault> faults = Arrays.stream(values())
                .filter(fault -> name.equals(ALL) || name.equals(fault.label()))
                .toList();
        if (faults.isEmpty()) {
            String known = Arrays.stream(values()).map(Fault::label).collect(Collectors.joining(", "));
            throw new Failure("--fault must be %s or %s, not %s".formatted(known, ALL, name));
        }
        return faults;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The process's name in the stack. */
    public String victim() {
        return victim;
    }

    public String story() {
        return story;
    }

    /** The least time before the repair begins. */
    Duration outage() {
        return Duration.ofSeconds(outageSeconds);
    }

    boolean leavesMysqlAlone() {
        return this == KILL_REDIS || this == FREEZE_REDIS;
    }

    boolean stopsExpiry() {
        return this == KILL_ORDER || this == KILL_MYSQL;
    }
}
