package dev.doorbuster.cli.stack;

import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stack at one moment. It has no URL before its first start, and no processes after it was stopped. */
public record Status(@Nullable URI url, List<Child> processes) {

    public List<Child> processes(String name) {
        return processes.stream().filter(child -> child.name().equals(name)).toList();
    }

    public boolean running() {
        return !processes.isEmpty() && processes.stream().allMatch(Child::running);
    }
}
