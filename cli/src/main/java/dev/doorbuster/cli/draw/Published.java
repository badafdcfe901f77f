package dev.doorbuster.cli.draw;

import dev.doorbuster.cli.host.Failure;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;

/**
 * A draw's document. A plain one has only {@code seedHash}, {@code seed}, {@code beacon} and {@code tickets}.
 *
 * @param fields those that are no list, as text
 */
public record Published(
        Map<String, String> fields,
        @Nullable List<String> tickets,
        @Nullable List<String> winners) {
    private static final int MOST_TICKETS = 2_000_000;
    private static final int LONGEST_TICKET = 128;
    static final int MOST_BYTES = 160_000_000;
    private static final int LONGEST_TEXT = 10_000;
    private static final Set<String> FIELDS =
            Set.of("seedHash", "drawAt", "beaconSource", "entries", "listHash", "seed", "beacon", "mode");
    private static final JsonFactory JSON = JsonFactory.builder()
            // If a field came twice, two programs could each check a different value.
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxDocumentLength(MOST_BYTES)
                    .maxStringLength(LONGEST_TEXT)
                    .build())
            .build();

    /** Keeps only the values, never the document's text or tree. */
    static Published read(InputStream in) {
        try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), in)) {
            require(json.nextToken() == JsonToken.START_OBJECT, "it is no JSON object");
            Map<String, String> fields = new HashMap<>();
            Map<String, List<String>> lists = new HashMap<>();
            for (String name = json.nextName(); name != null; name = json.nextName()) {
                JsonToken value = json.nextToken();
                if (value == JsonToken.VALUE_NULL) {
                    continue;
                }
                if (name.equals("tickets") || name.equals("winners")) {
                    lists.put(name, list(name, json));
                } else if (FIELDS.contains(name)) {
                    require(value.isScalarValue(), name + " is no single value");
                    fields.put(name, json.getString());
                } else {
                    json.skipChildren();
                }
            }
            require(json.nextToken() == null, "more follows its end");
            require(fields.containsKey("seedHash"), "it has no seedHash");
            return new Published(fields, lists.get("tickets"), lists.get("winners"));
        } catch (JacksonException e) {
            throw new Failure("cannot read the draw: " + e.getOriginalMessage(), e);
        }
    }

    /** A queue's document lists only the tickets from before its start. */
    boolean isQueue() {
        return field("mode").equals("QUEUE");
    }

    /** Empty if the document lacks it. */
    String field(String name) {
        return fields.getOrDefault(name, "");
    }

    private static List<String> list(String name, JsonParser json) {
        require(json.isExpectedStartArrayToken(), name + " is no list");
        List<String> tickets = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            if (!json.hasToken(JsonToken.VALUE_STRING) || !isTicket(json.getString())) {
                throw notADraw("item %d of %s is not 1 to %d ASCII characters without spaces"
                        .formatted(tickets.size() + 1, name, LONGEST_TICKET));
            }
            if (tickets.size() == MOST_TICKETS) {
                throw notADraw(name + " has more than " + MOST_TICKETS + " items");
            }
            tickets.add(json.getString());
        }
        return tickets;
    }

    /** With a line feed in a ticket, two different lists could have one hash. */
    private static boolean isTicket(String text) {
        return !text.isEmpty()
                && text.length() <= LONGEST_TICKET
                && text.chars().allMatch(c -> c > ' ' && c <= '~');
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw notADraw(otherwise);
        }
    }

    private static Failure notADraw(String why) {
        return new Failure("this is not a draw's document: " + why);
    }
}
