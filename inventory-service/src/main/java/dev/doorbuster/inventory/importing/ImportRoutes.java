package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.common.request.StrictJson;
import dev.doorbuster.common.runtime.ShopSettings;
import dev.doorbuster.common.web.Responses;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@RestController
class ImportRoutes {
    /** A client may retry just after its upload broke off. This wait gives the broken import time to end. */
    private static final long WAIT_MILLIS = 250;

    /** The heap has room for only one import. */
    private final Semaphore oneAtATime = new Semaphore(1);

    private final ImportCatalogue importCatalogue;
    private final ShopSettings shop;

    ImportRoutes(ImportCatalogue importCatalogue, ShopSettings shop) {
        this.importCatalogue = importCatalogue;
        this.shop = shop;
    }

    @PostMapping(Bounds.IMPORT_PATH)
    ImportResult importFile(Caller admin, HttpServletRequest request) throws IOException, InterruptedException {
        // By default curl declares its body to be a form. If we asked for the parameters first, Tomcat would parse it.
        InputStream body = request.getInputStream();
        ImportOptions options = ImportOptions.of(request);
        if (!oneAtATime.tryAcquire(WAIT_MILLIS, TimeUnit.MILLISECONDS)) {
            throw Problem.overloaded("Another import is running. Nothing was imported: send the file again.")
                    .raise();
        }
        try (Upload upload = Upload.receive(body)) {
            ProductFile file = ProductFileReader.read(
                    upload.file(), options.charset(), options.sheet(), new ShopCurrency(shop.currency()));
            Object fingerprint = Arrays.asList(upload.sha256(), options.charset(), options.sheet());
            return options.dryRun()
                    ? importCatalogue.preview(file)
                    : importCatalogue.apply(file, admin, options.key(), fingerprint);
        } finally {
            oneAtATime.release();
        }
    }

    @ExceptionHandler
    ResponseEntity<byte[]> refuse(ImportErrors.FileRefused refusal) {
        Problem problem = Problem.invalid(String.valueOf(refusal.getMessage()));
        ObjectNode document = (ObjectNode) StrictJson.MAPPER.readTree(problem.toJson());
        document.put("errorCount", refusal.count).putPOJO("errors", refusal.listed);
        return Responses.of(Answer.of(problem.status(), document));
    }
}
