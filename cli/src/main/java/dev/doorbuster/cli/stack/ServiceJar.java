package dev.doorbuster.cli.stack;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.host.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.jar.JarFile;

/**
 * A service's jar as Spring Boot packs it, with the service's classes and all its libraries inside.
 *
 * @param checksums the checksum of each file in the jar, by its path
 */
record ServiceJar(Role role, Path file, String mainClass, SortedMap<String, Long> checksums) {
    static final String CLASSES = "BOOT-INF/classes/";
    static final String LIBRARIES = "BOOT-INF/lib/";

    static ServiceJar of(Role role) throws IOException {
        String module = role.label() + "-service";
        Path file = Stack.projectRoot().resolve(module).resolve("target").resolve(module + "-app.jar");
        if (Files.notExists(file)) {
            throw new Failure(file + " is missing; ./doorbuster up or mvn package builds it");
        }
        try (JarFile jar = new JarFile(file.toFile(), false)) {
            SortedMap<String, Long> checksums = new TreeMap<>();
            jar.stream()
                    .filter(entry -> !entry.isDirectory())
                    .forEach(entry -> checksums.put(entry.getName(), entry.getCrc()));
            return new ServiceJar(
                    role, file, jar.getManifest().getMainAttributes().getValue("Start-Class"), checksums);
        }
    }

    /** The libraries that others have written. They change far less often than Doorbuster's own code. */
    Map<String, Long> outsideLibraries() {
        Map<String, Long> libraries = new TreeMap<>(checksums);
        libraries.keySet().removeIf(path -> !path.startsWith(LIBRARIES) || path.startsWith(LIBRARIES + "common-"));
        return libraries;
    }

    /** Copies the wanted files into a new folder, which appears whole or not at all. */
    void extract(Predicate<String> wanted, Path folder) throws IOException {
        Path draft = folder.resolveSibling("draft");
        Folders.delete(draft);
        try (JarFile jar = new JarFile(file.toFile(), false)) {
            for (String path : checksums.keySet().stream().filter(wanted).toList()) {
                Path copy = draft.resolve(path);
                Files.createDirectories(copy.resolveSibling(""));
                try (InputStream content = jar.getInputStream(jar.getEntry(path))) {
                    Files.copy(content, copy);
                }
            }
        }
        Files.move(draft, folder);
    }
}
