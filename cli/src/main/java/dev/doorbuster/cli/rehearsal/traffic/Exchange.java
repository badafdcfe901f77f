package dev.doorbuster.cli.rehearsal.traffic;

/** One try of a call, with the {@link System#nanoTime} of its start and its end. */
public record Exchange(Call call, Reply reply, long startNanos, long endNanos) {}
