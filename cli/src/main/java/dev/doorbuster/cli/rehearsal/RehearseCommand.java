package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.host.Interruptible;
import dev.doorbuster.cli.host.Urls;
import dev.doorbuster.cli.rehearsal.drill.Fault;
import dev.doorbuster.cli.stack.DataOption;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.core.JacksonException;

@Command(
        name = "rehearse",
        sortOptions = false,
        description = {
            "Runs a whole sale through the gateway and audits it.",
            "It writes real orders, payments and refunds due, for a product and a sale of its own, and they stay stored."
                    + " Exits 0 only if every promise held."
        })
public final class RehearseCommand implements Callable<Integer> {

    @Mixin
    DataOption data = new DataOption();

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "A running gateway, instead of the local stack (which is started and stopped again if it is"
                    + " not running). Needs that gateway's DOORBUSTER_JWT_SECRET and DOORBUSTER_WEBHOOK_SECRET.")
    @Nullable
    String url;

    @Mixin
    ScenarioOptions scenario = new ScenarioOptions();

    @Mixin
    ReportFiles files = new ReportFiles();

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() throws Exception {
        Plan plan = plan();
        String remote = url;
        if (remote != null && !data.asArguments().isEmpty()) {
            throw new Failure("give --data or --url, not both");
        }
        List<Fault> faults = scenario.faults(plan, remote != null);
        var rehearsals = new RunRehearsals(plan, scenario.botCount(this::isGiven), scenario.botSetups(), data, files);
        files.empty();
        return Interruptible.run(() -> {
            try {
                return remote == null
                        ? rehearsals.onLocalStack(faults)
                        : rehearsals.withoutFaults(Target.of(Urls.gateway(remote), System.getenv()));
            } catch (JacksonException e) {
                throw new Failure("an admin answer is not as the API says: " + e.getOriginalMessage(), e);
            }
        });
    }

    Plan plan() {
        return scenario.plan();
    }

    private boolean isGiven(String option) {
        return Objects.requireNonNull(spec).commandLine().getParseResult().hasMatchedOption(option);
    }
}
