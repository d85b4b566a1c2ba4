//! The judge, for the Submit view. The page runs the program.

use std::time::Duration;

use keydoor::{Ending, Job, Language, Problem, Run, RunLimits, Stress};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::request;

/// A browser runs programs more slowly than a judge, and its clock also counts the time that others take.
const PYTHON_ALLOWANCE: u32 = 4;
const JAVASCRIPT_ALLOWANCE: u32 = 2;
/// On an input of so few bytes, a program that takes seconds hangs, and may be filling the tab's memory.
const TINY_INPUT: usize = 150;
const PYTHON_ON_TINY_INPUT: Duration = Duration::from_secs(10);
const JAVASCRIPT_ON_TINY_INPUT: Duration = Duration::from_secs(4);
const LEAST_TIME: Duration = Duration::from_millis(500);

#[derive(Deserialize)]
struct Ran {
    ending: String,
    output: String,
    errors: String,
    seconds: f64,
}

#[wasm_bindgen]
pub struct Judge {
    stress: Stress,
    program: String,
    time_on_tiny_input: Duration,
    job: Option<Job>,
    compile_error: Option<String>,
}

#[wasm_bindgen]
impl Judge {
    #[wasm_bindgen(constructor)]
    pub fn new(problem: &str, language: &str, source: &str) -> Result<Self, JsError> {
        let problem = Problem::from_name(problem).ok_or_else(|| JsError::new("there is no such problem"))?;
        let (language, allowance, time_on_tiny_input) = match language {
            "python" => (Language::Python, PYTHON_ALLOWANCE, PYTHON_ON_TINY_INPUT),
            _ => (Language::JavaScript, JAVASCRIPT_ALLOWANCE, JAVASCRIPT_ON_TINY_INPUT),
        };
        let limits = RunLimits::timeout(problem.limits(language).time * allowance);
        let program = problem.wrap(language, source).unwrap_or_else(|| source.into());
        Ok(Self {
            stress: Stress::judge(problem, limits),
            program,
            time_on_tiny_input,
            job: None,
            compile_error: None,
        })
    }

    /// The source as a whole program that reads standard input.
    pub fn program(&self) -> String {
        self.program.clone()
    }

    /// `null` once the verdict stands.
    pub fn next_job(&mut self) -> String {
        self.job = if self.compile_error.is_some() { None } else { self.stress.next_job() };
        let (done, total) = self.stress.runs();
        let describe = |job: &Job| {
            let most = if job.input().len() <= TINY_INPUT { self.time_on_tiny_input } else { Duration::MAX };
            json!({
                "input": job.input(),
                "seconds": job.timeout().clamp(LEAST_TIME, most).as_secs_f64(),
                "outputLimit": job.output_limit(),
                "done": done,
                "total": total,
                "isShrinking": !self.stress.is_searching(),
            })
        };
        json!(self.job.as_ref().map(describe)).to_string()
    }

    pub fn record(&mut self, ran: &str) -> Result<(), JsError> {
        let ran: Ran = request(ran)?;
        let job = self.job.take().ok_or_else(|| JsError::new("no job is out"))?;
        let ending = match ran.ending.as_str() {
            "finished" => Ending::Finished,
            "failed" => Ending::Failed("an exception".into()),
            "timedOut" => Ending::TimedOut,
            "flooded" => Ending::Flooded,
            _ => Ending::Cancelled,
        };
        self.compile_error = (ran.ending == "uncompiled").then(|| ran.errors.clone());
        let mut run = Run::new(ending, ran.output, Duration::try_from_secs_f64(ran.seconds)?);
        run.errors = ran.errors;
        self.stress.record(job, run);
        Ok(())
    }

    pub fn report(self) -> String {
        let report = match self.compile_error {
            Some(words) => self.stress.compile_error(words),
            None => self.stress.report(),
        };
        let failure = report.failures.first();
        let result = json!({
            "report": report,
            "format": report.format.name(),
            "case": failure.map_or(1, keydoor::web::wrong_case),
            "needsLargeInput": failure.is_some_and(|failure| failure.needs_large_input),
        });
        result.to_string()
    }
}
