package dev.doorbuster.cli.stack;

import dev.doorbuster.cli.host.Executable;
import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.host.Folders;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Runs services from extracted copies of their jars, which start faster and which a rebuild cannot touch. */
final class ServiceCopies {
    static final Executable JAVA = new Executable(Path.of(System.getProperty("java.home"), "bin", "java"), Map.of());
    private static final String APPS = "apps";

    private final DataFolder data;
    private final Map<Role, Copy> copies = new EnumMap<>(Role.class);
    private final Map<SharedLibraries, Path> classLists = new HashMap<>();

    private record Copy(Path folder, String mainClass, SharedLibraries libraries) {}

    ServiceCopies(DataFolder data) {
        this.data = data;
    }

    /** Copies the service's current build, unless that was done before, and returns the name of the build. */
    String extract(Role role) throws IOException, InterruptedException {
        ServiceJar jar = ServiceJar.of(role);
        SharedLibraries libraries = SharedLibraries.of(jar, data);
        String build = role.label() + "-" + Sha256.of(jar.checksums() + " " + libraries.paths());
        Path folder = data.folder(APPS).resolve(build);
        if (Files.notExists(folder)) {
            jar.extract(
                    path -> path.startsWith("BOOT-INF/") && !libraries.paths().contains(path), folder);
        }
        copies.put(role, new Copy(folder, jar.mainClass(), libraries));
        return build;
    }

    /** The command for a service that has been extracted. */
    ProcessBuilder command(Role role, Map<String, String> environment) {
        Copy copy = Objects.requireNonNull(copies.get(role));
        SharedLibraries libraries = copy.libraries();
        List<String> arguments = JvmOptions.of(role, Runtime.getRuntime().availableProcessors());
        // One list of classes is enough for all services that share the libraries.
        Path classList = copy.folder().resolve("loaded-classes.txt");
        if (libraries.hasArchive() || classLists.putIfAbsent(libraries, classList) == null) {
            arguments.add(libraries.jvmOption(classList));
        }
        String classPath =
                String.join(File.pathSeparator, libraries.classPath(), ServiceJar.CLASSES, ServiceJar.LIBRARIES + "*");
        arguments.addAll(List.of("-cp", classPath, copy.mainClass()));
        return new Executable(JAVA.file(), environment)
                .command(arguments)
                .directory(copy.folder().toFile());
    }

    /** Call this once the services are ready. A failure is only reported, since they run just as well without. */
    void archiveLibraries(PrintStream progress) throws IOException, InterruptedException {
        if (!classLists.isEmpty()) {
            progress.println("Archiving the libraries' classes, which makes later starts quicker");
        }
        for (Map.Entry<SharedLibraries, Path> listed : classLists.entrySet()) {
            try {
                listed.getKey().makeArchive(listed.getValue(), data.freshLog("archive-classes"));
            } catch (Failure failure) {
                progress.println(failure.getMessage());
            }
        }
    }

    void keepOnly(List<String> builds) throws IOException {
        try (Stream<Path> folders = Files.list(data.folder(APPS))) {
            for (Path copy : folders.toList()) {
                String name = String.valueOf(copy.getFileName());
                if (name.matches("[a-z]+-[0-9a-f]{16}") && !builds.contains(name)) {
                    Folders.delete(copy);
                }
            }
        }
    }
}
