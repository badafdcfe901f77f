package dev.doorbuster.common.catalogue;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** Reads and writes the columns that hold a product's options and categories. An empty one is stored as NULL. */
public final class StoredLists {
    private static final TypeReference<Map<String, String>> OPTIONS = new TypeReference<>() {};

    private StoredLists() {}

    public static Map<String, String> options(@Nullable String json) {
        return json == null ? Map.of() : JsonMapper.shared().readValue(json, OPTIONS);
    }

    public static @Nullable String optionsJson(Map<String, String> options) {
        return options.isEmpty() ? null : JsonMapper.shared().writeValueAsString(options);
    }

    public static List<String> categories(@Nullable String first, @Nullable String moreJson) {
        if (first == null || first.isEmpty()) {
            return List.of();
        }
        if (moreJson == null) {
            return List.of(first);
        }
        return Stream.concat(Stream.of(first), Stream.of(JsonMapper.shared().readValue(moreJson, String[].class)))
                .distinct()
                .toList();
    }

    /** The first category has a column of its own, so it is left out here. */
    public static @Nullable String moreCategoriesJson(List<String> categories) {
        return categories.size() < 2
                ? null
                : JsonMapper.shared().writeValueAsString(categories.subList(1, categories.size()));
    }
}
