package dev.doorbuster.system.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Shows one service only those parts of the tests' class path that its own jar holds. For example, the gateway must not
 * find Tomcat, or Spring Boot would start it as a servlet application. The classes themselves are loaded once for all
 * services, which is why a service starts so much sooner here than in a process of its own.
 */
final class ServiceClassPath extends URLClassLoader {
    private static final Pattern JAR_NAME = Pattern.compile("/([^/]+\\.jar)!/");

    private final String module;
    private final Set<String> libraries;
    private final Map<String, Path> replacedResources;

    ServiceClassPath(String service, Map<String, Path> replacedResources) throws IOException {
        super(service, new URL[0], ServiceClassPath.class.getClassLoader());
        this.module = service + "-service";
        this.replacedResources = replacedResources;
        try (ZipFile jar = new ZipFile(Project.jar(module).toFile())) {
            libraries = jar.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.startsWith("BOOT-INF/lib/"))
                    .map(name -> name.substring("BOOT-INF/lib/".length()))
                    .collect(Collectors.toSet());
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        URL file = getParent().getResource(name.replace('.', '/') + ".class");
        // Boot lists its deducers from the whole class path. Each then asks this loader whether its web stack is there.
        if (file != null && !belongsToTheService(file) && !name.endsWith("WebApplicationTypeDeducer")) {
            throw new ClassNotFoundException(name);
        }
        return super.loadClass(name, resolve);
    }

    @Override
    public URL getResource(String name) {
        try {
            if (replacedResources.containsKey(name)) {
                return replacedResources.get(name).toUri().toURL();
            }
            Enumeration<URL> found = getResources(name);
            return found.hasMoreElements() ? found.nextElement() : null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return Collections.enumeration(Collections.list(getParent().getResources(name)).stream()
                .filter(this::belongsToTheService)
                .toList());
    }

    private boolean belongsToTheService(URL resource) {
        String location = resource.toString();
        Matcher jar = JAR_NAME.matcher(location);
        return resource.getProtocol().equals("jrt")
                || location.contains("/" + module + "/target/")
                || location.contains("/common/target/")
                || (jar.find() && libraries.contains(jar.group(1)));
    }
}
