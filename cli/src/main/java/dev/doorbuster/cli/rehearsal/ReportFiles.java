package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.bots.BotReport;
import dev.doorbuster.cli.stack.DataOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Writes a rehearsal's reports to the files that {@code --html} and {@code --json} name. */
final class ReportFiles {

    private static final String DEFAULT_HTML = "rehearsal.html";

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Where the report with plots goes (default: " + DEFAULT_HTML + " in the data folder).")
    @Nullable
    Path html;

    @Option(names = "--json", paramLabel = "FILE", description = "Also writes the report to this file, as JSON.")
    @Nullable
    Path json;

    /** Emptying the files first shows that they can be written, and removes the verdict of an earlier run. */
    void empty() {
        write("--json", json, "");
        write("--html", html, "");
    }

    void save(BotReport report) {
        write("--json", json, report.json());
    }

    /** Returns the file that has the report with plots. */
    Path save(List<Report> reports, DataOption data) {
        write("--json", json, JsonReport.of(reports));
        Path page = html != null ? html : inDataFolder(data);
        write("--html", page, HtmlReport.of(reports));
        return page;
    }

    /** With --url, the folder may not exist yet. */
    private static Path inDataFolder(DataOption data) {
        try {
            return Files.createDirectories(data.folder()).resolve(DEFAULT_HTML);
        } catch (IOException e) {
            throw new Failure("cannot keep the report in " + data.folder() + "; give --html: " + e, e);
        }
    }

    private static void write(String option, @Nullable Path file, String content) {
        if (file != null) {
            try {
                Files.writeString(file, content);
            } catch (IOException e) {
                throw new Failure("cannot write " + option + " " + file + ": " + e, e);
            }
        }
    }
}
