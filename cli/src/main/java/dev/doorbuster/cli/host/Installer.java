package dev.doorbuster.cli.host;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gets a program from the first source that has a suitable one: conda-forge, the PATH, Debian. Whatever it installs
 * goes into the user's cache, so it needs no root and leaves the system as it was.
 */
public final class Installer {
    private final Path cache;
    private final List<Path> searchPath;
    private final PrintStream progress;

    /** Says whether a program that was found will do. */
    public interface Check {
        boolean accepts(Executable candidate) throws IOException, InterruptedException;
    }

    private interface Installation {
        void into(Path folder, Path log) throws IOException, InterruptedException;
    }

    public Installer(Path cache, List<Path> searchPath, PrintStream progress) {
        this.cache = cache;
        this.searchPath = searchPath;
        this.progress = progress;
    }

    /** Doorbuster's folder among the user's caches, usually {@code ~/.cache/doorbuster}. */
    public static Path usersCache() {
        Path home = Path.of(variable("HOME").orElse(System.getProperty("user.home")));
        Path caches = variable("XDG_CACHE_HOME").map(Path::of).orElse(home.resolve(".cache"));
        return caches.resolve("doorbuster").toAbsolutePath();
    }

    public static Installer forThisUser(PrintStream progress) {
        // Servers live in sbin, which an ordinary user's PATH leaves out.
        String path = variable("PATH").orElse("/usr/bin:/bin") + ":/usr/local/sbin:/usr/sbin";
        List<Path> folders = Arrays.stream(path.split(":"))
                .map(Path::of)
                .filter(Path::isAbsolute)
                .toList();
        return new Installer(usersCache(), folders, progress);
    }

    public Optional<Executable> provide(Program program, Check check) throws IOException, InterruptedException {
        List<Mutex.Work<List<Executable>>> sources = List.of(
                () -> fromCondaForge(program),
                () -> find(searchPath, program.commands(), Map.of()),
                () -> fromDebian(program));
        for (Mutex.Work<List<Executable>> source : sources) {
            for (Executable candidate : source.run()) {
                if (check.accepts(candidate)) {
                    return Optional.of(candidate);
                }
            }
        }
        return Optional.empty();
    }

    /**
     * For a program that does not run from an unpacked folder, as Chromium does not: the one on the PATH, or else
     * Debian's, installed into the system. That needs root, or sudo without a password.
     */
    public Optional<Executable> provideInSystem(String debianPackage, String... commands)
            throws IOException, InterruptedException {
        if (onPath(commands).isEmpty() && onPath("apt-get").isPresent()) {
            progress.printf("Installing Debian's %s with apt-get%n", debianPackage);
            Path log = Files.createDirectories(cache).resolve(debianPackage + ".log");
            try {
                DebianPackages.install(debianPackage, log);
            } catch (Failure failure) {
                progress.println(failure.getMessage());
            }
        }
        return onPath(commands);
    }

    private List<Executable> fromCondaForge(Program program) throws IOException, InterruptedException {
        Path prefix = cache.resolve("conda").resolve(program.condaPackage().replace('=', '-'));
        Optional<Installation> installation = onPath("micromamba", "mamba", "conda")
                .map(conda -> (folder, log) -> {
                    progress.printf("Installing %s from conda-forge into %s%n", program.condaPackage(), folder);
                    List<String> create = new ArrayList<>(List.of("create", "-y", "-p", folder.toString()));
                    create.addAll(List.of("--override-channels", "-c", "conda-forge", program.condaPackage()));
                    Step.run("Installing " + program.condaPackage(), conda.command(create), log);
                });
        return installed(prefix, installation)
                ? find(List.of(prefix.resolve("bin")), program.commands(), Map.of())
                : List.of();
    }

    private List<Executable> fromDebian(Program program) throws IOException, InterruptedException {
        Path root = cache.resolve("debian").resolve(program.name());
        Optional<Installation> installation = onPath("apt-get").map(apt -> (folder, log) -> {
            progress.printf(
                    "Unpacking Debian's %s, and what they need, into %s%n",
                    String.join(", ", program.debianPackages()), folder);
            DebianPackages.unpack(apt, program.debianPackages(), folder, log);
        });
        return installed(root, installation)
                ? find(
                        List.of(root.resolve("usr/sbin"), root.resolve("usr/bin")),
                        program.commands(),
                        DebianPackages.environment(root))
                : List.of();
    }

    /** Installs unless that was done before. A source that fails is reported, and leaves the way open to the next. */
    private boolean installed(Path folder, Optional<Installation> installation)
            throws IOException, InterruptedException {
        Path complete = folder.resolve(".complete");
        if (Files.exists(complete) || installation.isEmpty()) {
            return Files.exists(complete);
        }
        Files.createDirectories(folder.resolveSibling(""));
        return Mutex.holding(cache, () -> progress.println("Waiting for another installation in " + cache), () -> {
            if (Files.exists(complete)) {
                return true;
            }
            Path log = Path.of(folder + ".log");
            Files.deleteIfExists(log);
            Folders.delete(folder);
            try {
                installation.get().into(folder, log);
            } catch (Failure failure) {
                progress.println(failure.getMessage());
                return false;
            }
            Files.createFile(complete);
            return true;
        });
    }

    private Optional<Executable> onPath(String... names) {
        return find(searchPath, List.of(names), Map.of()).stream().findFirst();
    }

    private static List<Executable> find(List<Path> folders, List<String> names, Map<String, String> environment) {
        return names.stream()
                .flatMap(name -> folders.stream().map(folder -> folder.resolve(name)))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .map(file -> new Executable(file, environment))
                .toList();
    }

    private static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
    }
}
