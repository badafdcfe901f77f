package dev.doorbuster.cli.stack;

import dev.doorbuster.cli.host.Installer;
import dev.doorbuster.cli.host.Mutex;
import dev.doorbuster.cli.host.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The libraries that a tier's services have in common, and the JVM's archive of their classes, parsed and linked ahead
 * of time. A service that maps the archive need not read and verify those classes again.
 *
 * <p>The first start lists the classes that it loads, and the archive is then made from that list. It holds none of
 * Doorbuster's own classes, so it serves every build and every data folder until a library or the JVM changes.
 *
 * @param paths where the libraries are in the services' jars
 */
record SharedLibraries(Path folder, Set<String> paths) {

    /** Finds the libraries in the user's cache, or in the data folder if that user has no cache to write to. */
    static SharedLibraries of(ServiceJar service, DataFolder data) throws IOException, InterruptedException {
        Map<String, Long> libraries = new TreeMap<>(service.outsideLibraries());
        for (Role peer : Role.values()) {
            if (peer.tier == service.role().tier) {
                libraries.entrySet().retainAll(ServiceJar.of(peer).checksums().entrySet());
            }
        }
        Path cache = Installer.usersCache().resolve("libraries");
        Path home = cache.toFile().mkdirs() || Files.isWritable(cache) ? cache : data.folder("libraries");
        Path folder = home.resolve(Sha256.of(ServiceCopies.JAVA.file() + " " + Runtime.version() + " " + libraries));
        return Mutex.holding(home, () -> {}, () -> {
            if (Files.notExists(folder)) {
                service.extract(libraries::containsKey, folder);
            }
            return new SharedLibraries(folder, libraries.keySet());
        });
    }

    /** The archive is valid only for a class path that begins with this. */
    String classPath() {
        return folder.resolve(ServiceJar.LIBRARIES).resolve("*").toString();
    }

    boolean hasArchive() {
        return Files.exists(archive());
    }

    /** Makes a JVM use the archive or, while there is none, write the list of its classes. */
    String jvmOption(Path classList) {
        return hasArchive() ? "-XX:SharedArchiveFile=" + archive() : "-XX:DumpLoadedClassList=" + classList;
    }

    /** Makes the archive from the list that a running service is writing. */
    void makeArchive(Path classList, Path log) throws IOException, InterruptedException {
        String listed = Files.readString(classList);
        Path wholeLines = Files.createTempFile(folder, "classes", ".txt");
        Path draft = Path.of(wholeLines + ".jsa");
        try {
            Files.writeString(wholeLines, listed.substring(0, listed.lastIndexOf('\n') + 1));
            List<String> arguments = List.of(
                    "-Xshare:dump",
                    // Only Java 24 and later can link the classes too.
                    "-XX:+IgnoreUnrecognizedVMOptions",
                    "-XX:+AOTClassLinking",
                    JvmOptions.NATIVE_ACCESS,
                    "-XX:SharedClassListFile=" + wholeLines,
                    "-XX:SharedArchiveFile=" + draft,
                    "-cp",
                    classPath());
            Step.run("Archiving the libraries' classes", ServiceCopies.JAVA.command(arguments), log);
            Files.move(draft, archive(), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.delete(wholeLines);
            Files.deleteIfExists(draft);
        }
    }

    private Path archive() {
        return folder.resolve("classes.jsa");
    }
}
