package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.rehearsal.bots.BotReport;
import dev.doorbuster.cli.rehearsal.bots.Setup;
import dev.doorbuster.cli.rehearsal.drill.Drill;
import dev.doorbuster.cli.rehearsal.drill.Fault;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import dev.doorbuster.cli.stack.DataOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the sales that one command asks for, and reports on them. Each way to run them returns the exit code.
 *
 * @param botCount how many of the buyers are scripts. If it is 0, {@code botSetups} is not used.
 */
record RunRehearsals(Plan plan, int botCount, List<Setup> botSetups, DataOption data, ReportFiles files) {

    int onLocalStack(List<Fault> faults) throws InterruptedException {
        try (var stack = new LocalStack(data)) {
            Target target = stack.start(faults);
            if (faults.isEmpty()) {
                return withoutFaults(target);
            }
            List<Report> reports = new ArrayList<>();
            for (Fault fault : faults) {
                var drill = new Drill(fault, stack.sabotage(), plan.terms().demand(), System.err);
                try (drill;
                        var traffic = Traffic.throughFaults(target.url(), drill.connections(), plan.watchers())) {
                    drill.prepare();
                    reports.add(run(new Rehearsal(plan, target, traffic, drill, System.err)));
                }
            }
            return publish(reports);
        }
    }

    int withoutFaults(Target target) throws InterruptedException {
        try (var traffic = new Traffic(target.url(), plan.watchers())) {
            if (botCount == 0) {
                return publish(List.of(run(new Rehearsal(plan, target, traffic, null, System.err))));
            }
            BotReport report = new BotRehearsal(plan, target, traffic, System.err).run(botCount, botSetups);
            System.out.print(report.text());
            files.save(report);
            return report.passed() ? 0 : 1;
        }
    }

    private static Report run(Rehearsal rehearsal) throws InterruptedException {
        Report report = rehearsal.run();
        System.out.print(TextReport.of(report));
        return report;
    }

    private int publish(List<Report> reports) {
        if (reports.size() > 1) {
            System.out.print(TextReport.summary(reports));
        }
        Path page = files.save(reports, data);
        System.err.println("The report with plots: " + page.toAbsolutePath().normalize());
        return reports.stream().allMatch(Report::passed) ? 0 : 1;
    }
}
