package dev.doorbuster.cli;

import dev.doorbuster.cli.stack.Child;
import dev.doorbuster.cli.stack.DataOption;
import dev.doorbuster.cli.stack.Stack;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "down", description = "Stops the stack. Its data stays.")
final class DownCommand implements Runnable {
    @Mixin
    DataOption data = new DataOption();

    @Override
    public void run() {
        Stack stack = data.stack();
        boolean wasRunning = stack.status().processes().stream().anyMatch(Child::running);
        stack.down();
        System.out.println((wasRunning ? "Stopped; the data stays in " : "Nothing was running in ") + data.folder());
    }
}
