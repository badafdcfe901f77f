package dev.doorbuster.cli;

import dev.doorbuster.cli.stack.Child;
import dev.doorbuster.cli.stack.DataOption;
import dev.doorbuster.cli.stack.Status;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.json.JsonMapper;

@Command(name = "status", description = "Lists the stack's processes.")
final class StatusCommand implements Runnable {
    private static final String ROW = "%-10s %8s %6s  %s%n";

    @Mixin
    DataOption data = new DataOption();

    @Option(names = "--json", description = "Prints JSON instead of a table.")
    boolean json;

    @Override
    public void run() {
        Status status = data.stack().status();
        System.out.print(json ? JsonMapper.shared().writeValueAsString(status) + "\n" : table(status));
    }

    private String table(Status status) {
        if (status.processes().isEmpty()) {
            return "Nothing is running; ./doorbuster up" + data.asArguments() + " starts the stack\n";
        }
        StringBuilder table = new StringBuilder(status.url() == null ? "" : status.url() + "\n");
        table.append(ROW.formatted("NAME", "PID", "PORT", "STATE"));
        for (Child child : status.processes()) {
            table.append(ROW.formatted(child.name(), child.pid(), child.port(), child.running() ? "running" : "dead"));
        }
        return table.toString();
    }
}
