package dev.doorbuster.cli.stack;

import dev.doorbuster.cli.host.Executable;
import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.host.Folders;
import dev.doorbuster.cli.host.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs services from extracted copies of their jars, which start faster and which a rebuild cannot touch. */
record ServiceJars(DataFolder data) {
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    private static final String APPS = "apps";
    private static final String JAR = "app.jar";

    /** Names the service's current build after its content. */
    static String build(Role role) throws IOException {
        Path jar = jar(role);
        if (Files.notExists(jar)) {
            throw new Failure(jar + " is missing; ./doorbuster up or mvn package builds it");
        }
        return role.label() + "-" + Sha256.of(Files.readAllBytes(jar));
    }

    void extract(Role role, String build) throws IOException, InterruptedException {
        Path copy = data.folder(APPS).resolve(build);
        if (Files.exists(copy)) {
            return;
        }
        Path draft = copy.resolveSibling("draft");
        Folders.delete(draft);
        List<String> arguments = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1", "-Djarmode=tools", "-jar"));
        arguments.addAll(List.of(jar(role).toString(), "extract", "--destination", draft.toString()));
        arguments.addAll(List.of("--application-filename", JAR));
        Step.run(
                "Extracting " + jar(role), new Executable(JAVA, Map.of()).command(arguments), data.freshLog("extract"));
        Files.move(draft, copy);
    }

    ProcessBuilder command(Role role, String build, Map<String, String> environment) throws IOException {
        Path copy = data.folder(APPS).resolve(build);
        List<String> arguments = JvmOptions.of(role, Runtime.getRuntime().availableProcessors());
        arguments.addAll(List.of("-jar", copy.resolve(JAR).toString()));
        return new Executable(JAVA, environment).command(arguments).directory(copy.toFile());
    }

    void keepOnly(List<String> builds) throws IOException {
        try (Stream<Path> copies = Files.list(data.folder(APPS))) {
            for (Path copy : copies.toList()) {
                String name = String.valueOf(copy.getFileName());
                if (name.matches("[a-z]+-[0-9a-f]{16}") && !builds.contains(name)) {
                    Folders.delete(copy);
                }
            }
        }
    }

    private static Path jar(Role role) {
        String module = role.label() + "-service";
        return Stack.projectRoot().resolve(module).resolve("target").resolve(module + "-app.jar");
    }
}
