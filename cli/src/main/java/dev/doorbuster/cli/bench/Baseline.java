package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.host.Folders;
import dev.doorbuster.cli.host.Nginx;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** What this machine and this load generator can do at best: one nginx worker giving a fixed "sold out". */
final class Baseline {
    private static final String CONFIGURATION = """
            worker_processes 1;
            pid nginx.pid;
            events {}
            http {
              access_log off;
              keepalive_requests 100000000;
              client_body_temp_path temp;
              proxy_temp_path temp;
              fastcgi_temp_path temp;
              uwsgi_temp_path temp;
              scgi_temp_path temp;
              server {
                listen 127.0.0.1:%s;
                default_type application/problem+json;
                return 409 '{"title":"Conflict","status":409,"code":"SOLD_OUT","detail":"Sold out. Unpaid units may come back."}';
              }
            }
            """;

    private Baseline() {}

    /** The median of three runs, after one that warms up the load generator. */
    static double answersPerSecond(Buyers buyers, int requests, PrintStream progress)
            throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("doorbuster-nginx");
        try (Nginx nginx = Nginx.start(folder, CONFIGURATION::formatted, progress)) {
            Load load = new Load(nginx.port(), "s0123456789abcde", buyers);
            load.closedLoop(requests);
            Answers median = Median.ofThree(() -> load.closedLoop(requests), Answers::seconds);
            return median.soldOut / median.seconds();
        } finally {
            Folders.delete(folder);
        }
    }
}
