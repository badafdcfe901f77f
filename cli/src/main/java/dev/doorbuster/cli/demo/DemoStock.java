package dev.doorbuster.cli.demo;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.traffic.AdminApi;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import dev.doorbuster.cli.stack.Stack;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * Decides, once for each data folder, whether the shop gets the demo's stock. An empty file says how far that has come:
 * without it, a shop that is half stocked could not be told from one that has products of its own.
 */
public final class DemoStock {
    private final Path begun;
    private final Path settled;
    private final URI gateway;
    private final String adminToken;
    private final PrintStream progress;

    public DemoStock(Stack stack, URI gateway, PrintStream progress) {
        this(stack.folder(), gateway, stack.token("demo-stock", true), progress);
    }

    public DemoStock(Path folder, URI gateway, String adminToken, PrintStream progress) {
        this.begun = folder.resolve("demo-stock.begun");
        this.settled = folder.resolve("demo-stock.settled");
        this.gateway = gateway;
        this.adminToken = adminToken;
        this.progress = progress;
    }

    /** The stack is of use without the stock, so a failure is reported, and the next start goes on from there. */
    public void offer(boolean wanted) throws InterruptedException {
        if (Files.exists(settled)) {
            return;
        }
        try (var traffic = new Traffic(gateway)) {
            var api = new AdminApi(traffic, adminToken);
            var catalogue = new DemoCatalogue(api);
            if (wanted
                    && catalogue.storefront().path("demo").asBoolean(false)
                    && (Files.exists(begun) || isEmpty(api))) {
                progress.println("Stocking the demo shop");
                Files.writeString(begun, "");
                catalogue.send();
                Files.move(begun, settled, StandardCopyOption.ATOMIC_MOVE);
            } else {
                Files.writeString(settled, "");
            }
        } catch (IOException | Failure e) {
            progress.println("The demo's stock is not complete, and the next up tries again: " + e.getMessage());
        }
    }

    /** A rehearsal may have come before the first up, and leaves a hidden product. */
    private static boolean isEmpty(AdminApi api) {
        return api.get("/products?limit=1000")
                .path("items")
                .valueStream()
                .allMatch(product -> product.path("sku").asString().startsWith("rehearsal-"));
    }
}
