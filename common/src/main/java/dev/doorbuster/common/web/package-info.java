/** The HTTP layer that the Web MVC services share: identity, problem documents and paging. */
@NullMarked
package dev.doorbuster.common.web;

import org.jspecify.annotations.NullMarked;
