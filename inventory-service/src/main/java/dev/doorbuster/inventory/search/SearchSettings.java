package dev.doorbuster.inventory.search;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/** How much of the heap the search index may take. */
@ConfigurationProperties("doorbuster")
record SearchSettings(@Nullable Integer searchMib) {
    SearchSettings {
        if (searchMib != null
                && (searchMib < 1 || searchMib > Runtime.getRuntime().maxMemory() >> 21)) {
            throw new IllegalArgumentException("DOORBUSTER_SEARCH_MIB must be from 1 to half of the heap.");
        }
    }

    long mostBytes() {
        return searchMib == null ? Runtime.getRuntime().maxMemory() / 6 : (long) searchMib << 20;
    }
}
