package dev.doorbuster.inventory.importing;

import org.jspecify.annotations.Nullable;

/** One column of a file, and how it is read. */
public record FileColumn(
        int number,
        String heading,
        @Nullable String field,
        @Nullable String example,
        @Nullable Boolean doubtful) {}
