package dev.doorbuster.common.catalogue;

import java.util.Collection;
import java.util.Map;

/** Estimates the size of a product's options and categories, for the caches and answers whose size is limited. */
public final class ListSizes {
    private ListSizes() {}

    /** About how many characters the options have as JSON. */
    public static int jsonLength(Map<String, String> options) {
        if (options.isEmpty()) {
            return 0;
        }
        int length = 12;
        for (Map.Entry<String, String> option : options.entrySet()) {
            length += 6 + option.getKey().length() + option.getValue().length();
        }
        return length;
    }

    public static int heapBytes(Map<String, String> options) {
        return options.isEmpty() ? 0 : 100 + 120 * options.size() + 2 * jsonLength(options);
    }

    public static int heapBytes(Collection<String> categories) {
        int bytes = 0;
        for (String category : categories) {
            bytes += 70 + 2 * category.length();
        }
        return bytes;
    }
}
