package dev.doorbuster.cli.importing;

import dev.doorbuster.cli.host.Failure;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The gateway's answer, for a terminal. Mistakes are listed as a compiler lists them, so that an editor can follow. */
record Outcome(int status, JsonNode json) {
    private static final int VALUE_CHARACTERS = 60;

    /** Returns the exit code. */
    int print(Path file, PrintStream out, PrintStream err) {
        boolean succeeded = status == 200 && json.has("created");
        if (!succeeded && !json.has("errors")) {
            throw new Failure(detail());
        }
        list(json.path("warnings"), file, "warning: ", err);
        printHowItWasRead(out);
        boolean dryRun = json.path("dryRun").asBoolean(false);
        if (dryRun) {
            json.path("changes").forEach(change -> out.println(plain(describe(change))));
        }
        list(json.path("errors"), file, "", err);
        if (!succeeded) {
            throw new Failure("nothing was imported: " + errorCount());
        }
        if (!json.path("imageOrigins").isEmpty()) {
            out.println(plain(
                    "The pictures are on " + joined(json.path("imageOrigins").valueStream())
                            + ". They show once the console's settings allow that host."));
        }
        out.printf(
                "%s%s created, %s updated, %s unchanged%s%n",
                dryRun
                        ? "Dry run, nothing changed. Would be: "
                        : json.path("repeated").asBoolean() ? "Already imported with this key: " : "",
                json.path("created"),
                json.path("updated"),
                json.path("unchanged"),
                json.path("skipped").asInt(0) == 0 ? "" : ", " + json.path("skipped") + " skipped for " + errorCount());
        return 0;
    }

    private String errorCount() {
        int count = json.path("errorCount").asInt();
        int listed = json.path("errors").size();
        return count
                + (count == 1 ? " error" : " errors")
                + (listed < count ? ", of which " + listed + " are listed; --bad-rows saves all" : "");
    }

    private void printHowItWasRead(PrintStream out) {
        if (json.has("system")) {
            out.println(plain("Exported by " + json.path("system").asString()));
        }
        if (json.has("readAs")) {
            out.println(plain("Read as " + json.path("readAs").asString()));
        }
        List<JsonNode> unread = new ArrayList<>();
        for (JsonNode column : json.path("columns")) {
            if (column.has("field")) {
                out.println(plain("  %-16s <- #%s %s"
                        .formatted(
                                column.path("field").asString(),
                                column.path("number"),
                                column.path("heading").asString())));
            } else {
                unread.add(column.path("heading"));
            }
        }
        if (!unread.isEmpty()) {
            out.println(plain("Ignored columns: " + joined(unread.stream())));
        }
    }

    private static String joined(Stream<JsonNode> texts) {
        return texts.map(JsonNode::asString).collect(Collectors.joining(", "));
    }

    String detail() {
        return plain(
                "HTTP " + status + ": " + json.path("detail").asString("the answer is not a Doorbuster gateway's"));
    }

    private static void list(JsonNode mistakes, Path file, String label, PrintStream err) {
        mistakes.forEach(mistake -> err.println(plain(file + ":" + mistake.path("line") + ": " + label
                + mistake.path("message").asString())));
    }

    private static String describe(JsonNode change) {
        String fields = change.path("fields")
                .propertyStream()
                .map(field -> {
                    JsonNode from = field.getValue().path("from");
                    return field.getKey() + " " + (from.isNull() ? "" : brief(from) + " -> ")
                            + brief(field.getValue().path("to"));
                })
                .collect(Collectors.joining(", "));
        return "line %s: %s %s: %s"
                .formatted(
                        change.path("line"),
                        change.path("action").asString().toLowerCase(Locale.ROOT),
                        change.path("sku").asString(),
                        fields);
    }

    private static String brief(JsonNode value) {
        return value.toString().replaceFirst("(?s)^(.{" + VALUE_CHARACTERS + "}).+", "$1...");
    }

    /** Control characters from the imported file must not reach the terminal. */
    private static String plain(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
