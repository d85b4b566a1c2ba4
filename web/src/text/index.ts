import { computed } from "@preact/signals";
import { Engine } from "../engine/engine";
import { settings } from "../store/settings";
import { en } from "./en";
import { ko } from "./ko";

const preferred = navigator.languages.map((tag) => tag.split("-")[0]).find((tag) => tag === "en" || tag === "ko");

export const language = computed(() => ((settings.value.language || preferred) === "ko" ? "ko" : "en"));
export const words = computed(() => (language.value === "ko" ? ko : en));

Engine.locale = () => language.peek();
