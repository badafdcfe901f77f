package dev.doorbuster.cli.rehearsal;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;

/** How many files this process may have open. Each connection counts as one. */
record OpenFiles(long limit) {

    /** For jars, logs and reports. A local gateway has the same limit, and also needs connections to the services. */
    private static final int RESERVE = 256;

    static OpenFiles ofThisProcess() {
        return new OpenFiles(
                ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                        ? unix.getMaxFileDescriptorCount()
                        : Integer.MAX_VALUE);
    }

    /** Returns how many of the wanted watchers fit, and says so if that is not all of them. */
    int fitWatchers(int wanted, PrintStream progress) {
        int fitting = (int) Math.min(wanted, Traffic.watchersWithin(limit - RESERVE));
        if (fitting < wanted) {
            progress.printf(
                    "The limit of %s open files leaves room for %s watchers, not %s; ulimit -n raises it%n",
                    Wording.count(limit), Wording.count(fitting), Wording.count(wanted));
        }
        return fitting;
    }
}
