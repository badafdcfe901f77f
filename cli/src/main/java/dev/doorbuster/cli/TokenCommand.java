package dev.doorbuster.cli;

import dev.doorbuster.cli.stack.DataOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "token", description = "Prints a bearer token, valid for 24 hours.")
final class TokenCommand implements Runnable {
    @Mixin
    DataOption data = new DataOption();

    @Parameters(paramLabel = "USER", description = "Any name of up to 128 characters.")
    String user = "";

    @Option(names = "--admin", description = "Gives the admin role.")
    boolean admin;

    @Override
    public void run() {
        System.out.println(data.stack().token(user, admin));
    }
}
