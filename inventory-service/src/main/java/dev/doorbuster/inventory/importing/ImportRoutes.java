package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.common.runtime.ShopSettings;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record ImportRoutes(Uploads uploads, ImportCatalogue importCatalogue, ShopSettings shop) {
    @PostMapping(Bounds.IMPORT_PATH)
    ImportResult importFile(Caller admin, HttpServletRequest request) throws IOException, InterruptedException {
        ImportOptions options = ImportOptions.of(request);
        return uploads.receive(request, upload -> {
            ProductFile file = ProductFile.read(
                    upload.file(), options.charset(), options.sheet(), List.of(), new ShopCurrency(shop.currency()));
            Object fingerprint = Arrays.asList(upload.sha256(), options.charset(), options.sheet());
            return options.dryRun()
                    ? importCatalogue.preview(file)
                    : importCatalogue.apply(file, admin, options.key(), fingerprint);
        });
    }
}
